"""Extractive summaries: term measures, sentence scores and selection."""

"""Term measures, sentence scores and selection."""

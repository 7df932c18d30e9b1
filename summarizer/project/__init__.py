"""Keeping a result: project files, and recovery for the app."""

"""Keeping unsaved work safe from a dropped connection or a kill."""

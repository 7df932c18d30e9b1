"""The terminal side of gistmap: the command line and the app."""

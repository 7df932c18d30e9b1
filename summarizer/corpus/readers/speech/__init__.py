"""Readers of what speech recognizers and captioning tools write, and of audio."""

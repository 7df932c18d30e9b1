"""Words, stop words and stems, and which language a text is in."""

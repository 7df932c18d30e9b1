"""From files to documents, sentences, terms and counts."""

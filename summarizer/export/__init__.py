"""Handing a result to others: JSON, Markdown, CSV and an HTML report."""

"""Looking around a result: search, filters, similar documents, trends and groups."""

"""The document: plain typed data, its XML store, splits and run records."""

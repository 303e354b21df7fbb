"""Other tools' label files."""

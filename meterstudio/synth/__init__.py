"""Generated meters with exact labels."""

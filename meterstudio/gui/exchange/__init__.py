"""Photos and labels coming in and going out."""

"""The field port: a photo in over HTTP, its reading out."""

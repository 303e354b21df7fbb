"""Putting a model to work: folders of photos, meters over time, and video."""

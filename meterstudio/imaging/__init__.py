"""The one photo decoder, and crops and geometry."""

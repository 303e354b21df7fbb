"""The registry of methods, and each one's light half: description, defaults and decoding."""

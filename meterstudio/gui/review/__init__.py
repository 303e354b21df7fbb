"""Looking over all the labels at once."""

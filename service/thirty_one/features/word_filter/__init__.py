"""The filter on words that other people will read."""

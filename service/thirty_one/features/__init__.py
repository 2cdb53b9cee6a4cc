"""The use cases, a package for each feature, each with its own SQL."""

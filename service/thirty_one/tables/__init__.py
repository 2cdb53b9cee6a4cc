"""The use cases: load a game, decide, let the bots play, append."""

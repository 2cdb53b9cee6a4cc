"""Creating a game and looking at it."""

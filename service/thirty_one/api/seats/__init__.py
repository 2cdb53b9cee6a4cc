"""Finding a game, joining it, starting it and leaving it."""

"""The schemas that several resources share: the view of a game, its events, and a move."""

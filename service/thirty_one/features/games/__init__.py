"""Games: creating, joining, playing and following them.

Each module here is a group of use cases. `writing.write_games` is the one way to change a game, `access`
turns a token into a caller, and `storage/` has the SQL.
"""

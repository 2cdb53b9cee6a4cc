"""Accounts: one person across games and devices, as a guest or through the operator's sign-in providers.

`authentication` turns an account token into a `SignedIn`, and `game_access` turns any token into a caller of
one game. `storage/` has the SQL.
"""

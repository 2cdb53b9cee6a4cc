"""Bots against each other, with no server and no database."""

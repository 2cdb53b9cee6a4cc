"""A REST server for the card game Thirty-One."""

"""Blocks. One works both ways, and nothing may tell the blocked person of it."""

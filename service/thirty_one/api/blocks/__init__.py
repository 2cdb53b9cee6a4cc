"""An account's blocks."""

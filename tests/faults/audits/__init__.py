"""Holding what is stored against what the players and the receiver were told. Each audit raises Wrong."""

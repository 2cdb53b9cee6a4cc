"""The variants, and the score of a hand."""

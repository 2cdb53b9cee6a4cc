"""Ratings for each variant, and the leaderboard. They follow from `results`, which outlasts the games."""

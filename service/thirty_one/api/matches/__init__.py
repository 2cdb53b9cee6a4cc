"""Quick match, and the leaderboard."""

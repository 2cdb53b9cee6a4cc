"""The rules. Pure: time and randomness are passed in."""

"""Guests, and what an account can ask about itself."""

"""Notifications: what an account hears of its games, by long poll."""

"""Invitations to a game, and the limits that keep strangers from flooding an account with them."""

"""Signing in with a provider, and an account's identities and sessions."""

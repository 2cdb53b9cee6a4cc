"""Checking JWTs from the operator's OpenID Connect providers."""

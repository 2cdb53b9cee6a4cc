"""Postgres. All the SQL is here."""

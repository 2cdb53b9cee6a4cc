"""Machinery that knows no card game: Postgres, background jobs, waiters, settings and telemetry."""

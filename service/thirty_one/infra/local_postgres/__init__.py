"""A Postgres of our own, for when no DATABASE_URL is given. Nothing here imports psycopg."""

"""The SQL of the accounts feature."""

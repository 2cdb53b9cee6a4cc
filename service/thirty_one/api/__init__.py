"""The HTTP API. It has no rules and no SQL.

Each resource is a folder with `routes.py` and `schemas.py`. `schemas/` has the schemas that several
resources share, and `extensions/` all that customises Flask and flask-smorest.
"""

"""Everything that touches gunicorn's internals.

The master process imports these modules, so they import the app and psycopg only inside functions. psycopg,
if imported before gevent has patched a worker, would block that whole worker for every query.
"""

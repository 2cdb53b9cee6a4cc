"""The `thirty-one` command.

Commands import what they need when they run: psycopg, if imported before a worker has been patched by
gevent, would make every query block that worker.
"""

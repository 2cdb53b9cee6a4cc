"""The routes for the operator's own backend and support staff."""

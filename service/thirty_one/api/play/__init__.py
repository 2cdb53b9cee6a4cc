"""Moving, and following the others' moves."""

"""The SQL of quick match."""

"""HTTP: reading requests, and describing and writing answers. No rules and no SQL."""

"""The ways to take a turn. A variant picks one."""

"""The log of what admins change. It holds ids, and never a name, a note or a key."""

"""Filing a report, and the admins' queue of them."""

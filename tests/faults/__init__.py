"""Many games through two servers, while workers, servers and Postgres are killed and frozen."""

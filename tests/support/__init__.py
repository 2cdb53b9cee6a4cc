"""Real servers, a real Postgres and a plain client, for the tests and the benchmarks."""

"""Postgres, which holds all the data, and Redis, which is the cache, pub/sub and task broker."""

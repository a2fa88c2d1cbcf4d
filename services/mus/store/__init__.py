"""Postgres, which holds the truth, and Redis, which holds nothing that matters."""

"""Ratings of people who change partners. docs/ratings.md gives the model and its study."""

"""Associations and their people."""

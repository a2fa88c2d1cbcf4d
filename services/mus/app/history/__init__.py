"""Audit, export, check and erase what is stored."""

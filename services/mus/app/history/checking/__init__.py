"""Verify an uploaded export, from any server, in a process of its own."""

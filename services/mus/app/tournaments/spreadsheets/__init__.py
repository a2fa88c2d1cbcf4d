"""Write standings and results as CSV or xlsx."""

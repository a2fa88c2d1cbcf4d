"""An association's seasons: defining them, and reading their rankings."""

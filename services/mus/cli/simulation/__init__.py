"""A whole tournament played by bots, through the HTTP API alone."""

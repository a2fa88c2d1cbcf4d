"""The HTTP that the API and the pages share."""

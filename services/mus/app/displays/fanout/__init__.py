"""Send one change to thousands of open streams. `live` decides what the frames say."""

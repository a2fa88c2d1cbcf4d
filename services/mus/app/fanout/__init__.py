"""Getting one change to thousands of open streams. What the frames say is up to `mus.app.live`."""

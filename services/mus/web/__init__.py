"""The club's pages: server-rendered, over the same use cases and access rules as the API."""

"""What leaves the server: summaries for a chat, embedded pages and a static site."""

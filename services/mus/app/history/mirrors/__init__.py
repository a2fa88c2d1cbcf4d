"""Hold read-only copies of tournaments that other servers run, and send ours to them."""

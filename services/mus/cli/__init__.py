"""The `mus` command, and the launcher of local servers."""

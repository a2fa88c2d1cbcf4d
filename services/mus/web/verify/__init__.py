"""The Verify page: check any server's export and receipts, and read the report in plain words."""

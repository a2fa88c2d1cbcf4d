"""What all pages share: forms, security, errors and streams."""

"""What the workers do: settle matches and keep the read models up to date."""

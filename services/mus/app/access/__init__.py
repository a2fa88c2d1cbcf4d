"""Who is calling, and what they may do: roles, keys, tokens and rates."""

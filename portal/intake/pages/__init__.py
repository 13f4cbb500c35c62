"""Single pages: what they say of themselves, and fetching each of them once."""

"""How readers move through a site: visits, forward paths, and their reduction by rough sets."""

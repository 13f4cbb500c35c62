"""Articles, sources, events and posts."""

"""The pages of stories, of demand against coverage, and of themes."""

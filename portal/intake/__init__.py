"""Files, feeds, logs and the one HTTP fetcher."""

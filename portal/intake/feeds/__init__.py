"""Feeds, sitemaps and OPML: reading them, finding them and polling them."""

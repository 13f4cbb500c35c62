"""The one way that text becomes terms, for search and mining alike."""

"""How readers move through the site."""

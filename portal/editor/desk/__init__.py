"""The front page: what is rising, lacking and fading, and what has changed."""

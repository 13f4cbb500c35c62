"""How readers move through the site."""

PATHS = "paths"
LEAST_VISITS = 5  # a rarer path could be one person's, so it is never stored
KEPT = 1000  # entries of each list that a run stores for its whole scope
KEPT_OF_TOPIC = 200

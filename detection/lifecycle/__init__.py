"""Where a topic, story or theme is in its life, and whether it is likely to be hot."""

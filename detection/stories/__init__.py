"""Stories: articles about one happening, grouped by their text alone."""

from detection.stories.find import Story, find_stories

__all__ = ["Story", "find_stories"]

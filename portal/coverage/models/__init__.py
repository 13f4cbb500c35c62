from portal.coverage.models.stories import Arrival, Story, StoryFinding
from portal.coverage.models.themes import Theme, ThemeFinding

__all__ = ["Arrival", "Story", "StoryFinding", "Theme", "ThemeFinding"]

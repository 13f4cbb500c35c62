"""Keywords, people, organisations and places, by rules and word lists: no model is needed."""

from detection.keywords.description import Description, describe

__all__ = ["Description", "describe"]

from portal.navigation.models.results import PathResult, SectionReaders
from portal.navigation.models.trees import Filing, Move, SitePage, SiteTree

__all__ = ["Filing", "Move", "PathResult", "SectionReaders", "SitePage", "SiteTree"]

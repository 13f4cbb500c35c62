"""Every `mine` loads this module, so the heavy libraries are imported only by an analysis that has data."""

from typing import Any

from portal.coverage import fingerprints
from portal.mining.models import Run
from portal.mining.runs import Analysis, register


def _mine_stories(run: Run) -> Any:
    from portal.coverage.stories import mine_stories  # noqa: PLC0415 - see above

    return mine_stories(run)


def _count_readers(run: Run) -> Any:
    from portal.coverage.readership import count_readers  # noqa: PLC0415 - see above

    return count_readers(run)


def _mine_themes(run: Run) -> Any:
    from portal.coverage.themes import mine_themes  # noqa: PLC0415 - see above

    return mine_themes(run)


def _store(run: Run, mined: Any) -> None:
    mined.store(run)


def _store_readers(run: Run, readers: dict[str, int]) -> None:
    run.data = {"readers": readers}


register(Analysis(fingerprints.STORIES, fingerprints.of_stories, _mine_stories, _store))
register(Analysis(fingerprints.COVERAGE, fingerprints.of_coverage, _count_readers, _store_readers))
register(Analysis(fingerprints.THEMES, fingerprints.of_themes, _mine_themes, _store))

"""Unmet demand, ready to read."""

import zlib
from dataclasses import dataclass
from typing import Any

from portal.articles.models import Article
from portal.mining.models import Curation, Run
from portal.mining.reading import articles_by_id, unmet_of

NEAREST = 3


@dataclass(frozen=True)
class Gap:
    title: str
    readers: int
    queries: list[dict[str, Any]]
    series: list[int]
    nearest: list[Article]
    assignment: Curation | None

    @property
    def key(self) -> str:
        """For an element's id, which must stay the same when the order changes."""
        return f"{zlib.crc32(self.title.encode()):x}"


def gaps_of(run: Run | None) -> list[Gap]:
    """Most readers first."""
    found = unmet_of(run) if run else []
    articles = articles_by_id(pk for gap in found for pk in gap["nearest"])
    return [
        Gap(
            title=gap["queries"][0]["query"],
            readers=gap["readers"],
            queries=gap["queries"],
            series=gap["series"],
            nearest=[articles[pk] for pk in gap["nearest"] if pk in articles][:NEAREST],
            assignment=gap["assignment"],
        )
        for gap in found
    ]

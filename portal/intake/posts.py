"""Saving short posts, from files, the API or a polled timeline."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

import polars as pl

from detection.text.analyser import tidy
from portal.activity.keys import IDENTITIES, hasher
from portal.articles.addresses import url_key
from portal.articles.models import Post, Source
from portal.intake.bulk import among, insert, rows_per_write, update, writing
from portal.intake.checks import check_lengths, prose
from portal.intake.report import Outcome

COUNTS = ("likes", "reposts", "comments", "followers")
LARGEST_COUNT = 10**12
LONGEST = {"text": 100_000, "author": 200}
_FIELDS = ("time", "text", "author", "url", *COUNTS)


@dataclass(slots=True)
class PostRecord:
    """Raises ValueError if it is unfit to store."""

    time: datetime
    text: str
    author: str = ""
    url: str = ""
    external_id: str = ""
    likes: int = 0
    reposts: int = 0
    comments: int = 0
    followers: int = 0

    def __post_init__(self) -> None:
        self.time, self.text, self.author = self.time.astimezone(UTC), prose(self.text), tidy(prose(self.author))
        if not self.text:
            raise ValueError("text is empty")
        if self.url:
            url_key(self.url)
        check_lengths(self, LONGEST)
        for name in COUNTS:
            if not 0 <= getattr(self, name) <= LARGEST_COUNT:
                raise ValueError(f"{name} must be from 0 to {LARGEST_COUNT:,}")


def save_posts(records: Iterable[PostRecord], source: Source | None = None) -> list[Outcome]:
    """Add posts, and update known ones. Records of one instant must come in one call.

    A post is its external id, else its time, author and text, and its number among equal records.
    """
    with writing():
        key_of = hasher(IDENTITIES)
    equals: Counter[str] = Counter()
    rows = []
    for record in records:
        values = f"post {record.time.isoformat()} {record.author}\n{tidy(record.text)}"
        equals[values] += 1
        identity = key_of(f"post id {record.external_id!a}" if record.external_id else f"{values}\n{equals[values]}")
        rows.append({"identity": identity, **{name: getattr(record, name) for name in _FIELDS}})
    outcomes, size = [], rows_per_write() // 2
    for start in range(0, len(rows), size):
        with writing():
            outcomes += _save(rows[start : start + size], source)
    return outcomes


def _save(rows: list[dict], source: Source | None) -> list[Outcome]:
    stored = Post.objects.filter(identity__in=among([row["identity"] for row in rows]))
    known: dict[int, dict] = {post["identity"]: dict(post) for post in stored.values("id", "identity", *_FIELDS)}
    new, changed = {}, []
    outcomes: list[Outcome] = []
    for row in rows:
        if post := known.get(row["identity"]):
            # An empty cell or an absent column erases nothing.
            merged = post | {name: value for name, value in row.items() if value}
            outcomes.append("unchanged" if merged == post else "updated")
            changed += [merged] * (merged != post)
        else:
            outcomes.append("unchanged" if row["identity"] in new else "added")
            new[row["identity"]] = row
    update(Post, _FIELDS, changed)
    insert(Post, pl.DataFrame(list(new.values())).with_columns(source_id=pl.lit(source and source.pk, pl.Int64)))
    return outcomes

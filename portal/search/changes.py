"""A place in the log of article changes.

A change gets its id before it commits, so a lower id can appear after a higher one. The ids that were skipped are
kept as gaps and asked for again.
"""

import time
from dataclasses import dataclass, field
from datetime import timedelta
from functools import reduce
from itertools import pairwise
from operator import or_

from django.db.models import F, Max, Q, QuerySet, Window
from django.db.models.functions import Lag
from django.utils import timezone

from portal.articles.models import Article, ArticleChange

KEPT_FOR = timedelta(days=7)
LONGEST_TRANSACTION = 86_400  # seconds; a gap that stays open for longer was rolled back
MOST_GAPS = 500  # SQLite takes no longer condition

Gap = tuple[int, int, float]  # the first and last missing ids, and when they were missed


def _stamp(pk: int) -> str:
    """What tells this database's change `pk` from another's. Before the first change, whether there is anything."""
    if not pk:
        return f"{Article.objects.exists()} {ArticleChange.objects.exists()}"
    return str(ArticleChange.objects.filter(pk=pk).values_list("at", flat=True).first())


@dataclass(frozen=True)
class Cursor:
    last: int
    stamp: str
    gaps: list[Gap] = field(default_factory=list)

    @classmethod
    def at_end(cls) -> "Cursor":
        """Take it before reading the articles, so that no change falls between the two."""
        empty = _stamp(0)
        last = ArticleChange.objects.aggregate(last=Max("pk"))["last"]
        if last is None:
            return cls(0, empty)
        steps = ArticleChange.objects.filter(pk__lte=last).annotate(before=Window(Lag("id", default=0), order_by="id"))
        jumps = steps.filter(before__lt=F("id") - 1).order_by("id").values_list("before", "id")
        return cls(last, _stamp(last), [(before + 1, after - 1, time.time()) for before, after in jumps][-MOST_GAPS:])

    def is_lost(self) -> bool:
        """Whether this is another database, a restored one, or one whose log was pruned past this place."""
        return _stamp(self.last) != self.stamp

    def waiting(self) -> QuerySet[ArticleChange]:
        unseen = reduce(or_, (Q(pk__range=gap[:2]) for gap in self.gaps), Q(pk__gt=self.last))
        return ArticleChange.objects.filter(unseen).order_by("pk")

    def after(self, seen: list[int]) -> "Cursor":
        """Past the changes with these ids, which rise."""
        now, last = time.time(), max(self.last, seen[-1])
        gaps: list[Gap] = []
        for first, final, since in [*self.gaps, (self.last + 1, last, now)]:
            bounds = [first - 1, *(pk for pk in seen if first <= pk <= final), final + 1]
            if now - since < LONGEST_TRANSACTION:
                gaps += [(low + 1, high - 1, since) for low, high in pairwise(bounds) if high - low > 1]
        return Cursor(last, _stamp(last), gaps[-MOST_GAPS:])


def prune_changes() -> None:
    """The newest change stays however old it is, since each index knows its database by it."""
    newest = ArticleChange.objects.order_by("-pk").values("pk")[:1]
    ArticleChange.objects.filter(at__lt=timezone.now() - KEPT_FOR, pk__lt=newest).delete()

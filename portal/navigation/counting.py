"""From one reading of a run's log to its paths, each topic's paths and each section's readers."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from django.db import transaction

from detection.paths.journeys import describe
from portal.articles.models import Article
from portal.base.frames import read_frame
from portal.intake.bulk import among
from portal.mining.models import Run
from portal.navigation.models import PathResult, SectionReaders, SiteTree
from portal.navigation.paths import KEPT, KEPT_OF_TOPIC, LEAST_VISITS
from portal.navigation.paths.log import Log
from portal.navigation.sections.outline import Outline
from portal.navigation.topics import topics_beside


@dataclass
class Counted:
    log: Log
    paths: list[PathResult] = field(default_factory=list)
    sections: list[SectionReaders] = field(default_factory=list)

    @transaction.atomic
    def store(self, run: Run) -> None:
        if not Run.objects.select_for_update().filter(pk=run.pk).values_list("pk"):
            return  # replaced or thinned out while it was counted again
        for row in (*self.paths, *self.sections):
            row.run = run  # type: ignore[attr-defined]
        if self.paths:
            run.path_results.all().delete()
        run.section_readers.filter(tree__in=[row.tree for row in self.sections]).delete()
        PathResult.objects.bulk_create(self.paths)
        SectionReaders.objects.bulk_create(self.sections)
        transaction.on_commit(lambda: self._drop_if_erased(run))

    def _drop_if_erased(self, run: Run) -> None:
        """An erasure during the count found no rows to delete."""
        if self.log.has_shrunk():
            run.path_results.all().delete()
            run.section_readers.all().delete()


def count_all(run: Run) -> Counted:
    log = Log(run)
    paths = [PathResult(data=count_paths(log, LEAST_VISITS, KEPT))]
    for topic in topics_beside(run, with_hidden=True):
        data = count_paths(log, LEAST_VISITS, KEPT_OF_TOPIC, [support.article.pk for support in topic.articles])
        paths.append(PathResult(topic_id=topic.id, data=data))
    trees = SiteTree.objects.exclude(built=None)
    return Counted(log, paths, [count_readers(log, Outline(tree)) for tree in trees])


def count_paths(log: Log, least: int, most: int, articles: list[int] | None = None) -> dict[str, Any]:
    found = describe(log.steps, least, most, None if articles is None else np.array(articles))
    return vars(found) | {"plain": vars(found.plain), "decided": vars(found.decided)}


def count_readers(log: Log, outline: Outline) -> SectionReaders:
    """Someone who read two pages of a section is one of its readers."""
    read = Article.objects.filter(pk__in=among(log.frame["article"].unique().to_list()))
    if log.run.event:
        read = read.filter(events=log.run.event)
    holders = [
        (pk, holder.id)
        for pk, url, section in read_frame(read, {"id": pl.Int64, "url": pl.String, "section": pl.String}).iter_rows()
        if (node := outline.place_of(pk, url, section))
        for holder in (node, *node.ancestors())
    ]
    pages = pl.DataFrame(holders, {"article": pl.Int64, "page": pl.Int64}, orient="row")
    readers = log.frame["article", "reader"].unique().join(pages, "article").group_by("page").agg(pl.n_unique("reader"))
    return SectionReaders(tree=outline.tree, changed=outline.tree.changed, readers=readers.sort("page").rows())

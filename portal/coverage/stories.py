"""A stories run: group the week's articles, weigh the window's stories, and keep their ids."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.conf import settings

from detection.arrays import Flags
from detection.coverage.ranking import RankedStory, rank_coverage, topic_index
from detection.lifecycle.timeline import Timeline
from detection.stories import find_stories
from detection.topics.inputs import Articles
from portal.articles.language import SAMPLE, site_language
from portal.articles.models import Source
from portal.coverage.fingerprints import TIME_TO_BE_READ
from portal.coverage.identity import Succession, span_of, start_of
from portal.coverage.models import Arrival, Story, StoryFinding
from portal.mining.loading import read_articles
from portal.mining.models import Run

MOST_EARLIER = 200


@dataclass(frozen=True)
class MinedStories:
    findings: list[StoryFinding]
    succession: Succession[Story]
    data: dict[str, Any]  # for `Run.data`

    def store(self, run: Run) -> None:
        run.data = self.data
        self.succession.save()
        StoryFinding.objects.bulk_create(self.findings)
        if not (run.event or run.overridden) and Run.objects.on_show(run.analysis) == run:
            Arrival.objects.filter(article__published__lt=run.as_of).delete()


def mine_stories(run: Run) -> MinedStories:
    as_of, window = run.as_of.timestamp(), run.window.total_seconds()
    timeline = Timeline.before(as_of, settings.TIME_ZONE, span_of(run).total_seconds())
    articles = read_articles(start_of(run), run.as_of, run.event)
    articles = articles.where(np.array([bool(title) for title in articles.titles], bool) & (articles.published < as_of))
    language = site_language(articles.titles[-SAMPLE:])
    coverage = rank_coverage(find_stories(articles, as_of, language), articles, timeline, window, language)

    theirs = np.isin(articles.sources, list(Source.objects.filter(ours=False).values_list("pk", flat=True)))
    recent = articles.published >= as_of - window
    tally = _tallier(articles, theirs, recent & (articles.published < as_of - TIME_TO_BE_READ.total_seconds()))
    succession = Succession(Story, run, [ranked.story.articles for ranked in coverage.stories])
    read = set(articles.ids.tolist())
    findings = []
    for rank, (ranked, heir) in enumerate(zip(coverage.stories, succession.heirs, strict=True), 1):
        lasting = _lasting(ranked, heir, read, timeline.edges[0] + window)
        succession.remember(heir, **lasting)
        findings.append(
            _finding(ranked, lasting["base"], run=run, story=heir, rank=rank, **tally(ranked.story.articles))
        )
    data = {
        "edges": timeline.edges.tolist(),
        "terms": coverage.terms,
        "stories": len(findings),
        "ours": int((recent & ~theirs).sum()),
        "theirs": int((recent & theirs).sum()),
        "rivals": len(np.unique(articles.sources[theirs])),
    }
    return MinedStories(findings, succession, data)


def _tallier(articles: Articles, theirs: Flags, settled: Flags) -> Callable[[Collection[int]], dict[str, Any]]:
    """A function from a story's articles to the counts that its finding keeps."""
    entries = zip(articles.published[theirs].tolist(), articles.sources[theirs].tolist(), strict=True)
    entry_of = dict(zip(articles.ids[theirs].tolist(), entries, strict=True))
    exposed = set(articles.ids[settled & ~theirs & articles.readable].tolist())

    def tally(ids: Collection[int]) -> dict[str, Any]:
        rivals = [source for _, source in sorted(entry_of[pk] for pk in ids if pk in entry_of)]
        ours = {"ours": len(ids) - len(rivals), "exposed": len(exposed.intersection(ids))}
        return ours | {"theirs": len(rivals), "rivals": list(dict.fromkeys(rivals))}

    return tally


def _lasting(ranked: RankedStory, heir: Story, read: set[int], fully_seen: float) -> dict[str, Any]:
    """What outlives the run. A story born before `fully_seen` keeps the base that an earlier run gave it."""
    born, base = ranked.born, float(ranked.weights[0])
    if heir.born is not None and heir.born < fully_seen:
        born, base = heir.born, heir.base or base
    unread = [pk for pk in heir.members if pk not in read]
    return {
        "title": ranked.story.title,
        "members": sorted(ranked.story.articles),
        "earlier": [pk for pk in heir.earlier + unread if pk not in read][:MOST_EARLIER],
        "born": born,
        "base": base,
    }


def _finding(ranked: RankedStory, base: float, **fields: Any) -> StoryFinding:
    return StoryFinding(
        weight=ranked.weights[-1],
        index=topic_index(ranked.weights, base).round().astype(int).tolist(),
        stage=ranked.life.stage,
        stages=ranked.life.changes,
        likely_hot=ranked.life.likely_hot,
        articles=ranked.story.articles,
        reprints=list(ranked.story.reprints.items()),
        phrases=ranked.story.phrases,
        terms=" ".join(ranked.terms),
        **fields,
    )

"""A themes run: track the week's posts, and keep the themes' ids."""

from dataclasses import asdict, dataclass
from typing import Any

import polars as pl
from django.conf import settings

from detection.lifecycle.timeline import Timeline
from detection.text.languages import guess_language
from detection.themes.find import find_themes
from detection.themes.posts import Posts
from portal.articles.events import matcher
from portal.articles.language import SAMPLE
from portal.base.frames import Epoch, read_frame
from portal.coverage.fingerprints import posts_of
from portal.coverage.identity import Succession, span_of, start_of
from portal.coverage.models import Theme, ThemeFinding
from portal.coverage.reading import TITLE_WORDS
from portal.mining.models import Run

MOST_THEMES = 50
_COLUMNS = {"id": pl.Int64, "seconds": pl.Float64, "text": pl.String, "author": pl.String}
_NUMBERS = ("likes", "comments", "reposts", "followers")


@dataclass(frozen=True)
class MinedThemes:
    findings: list[ThemeFinding]
    succession: Succession[Theme]
    data: dict[str, Any]  # for `Run.data`

    def store(self, run: Run) -> None:
        run.data = self.data
        self.succession.save()
        ThemeFinding.objects.bulk_create(self.findings)


def mine_themes(run: Run) -> MinedThemes:
    posts = _read_posts(run)
    timeline = Timeline.before(run.as_of.timestamp(), settings.TIME_ZONE, span_of(run).total_seconds())
    themes = find_themes(posts, timeline, guess_language(posts.texts[-SAMPLE:]))[:MOST_THEMES]
    succession = Succession(Theme, run, [theme.posts for theme in themes])
    findings = []
    for rank, (theme, heir) in enumerate(zip(themes, succession.heirs, strict=True), 1):
        succession.remember(heir, title=", ".join(theme.words[:TITLE_WORDS]), members=sorted(theme.posts))
        findings.append(
            ThemeFinding(
                run=run,
                theme=heir,
                rank=rank,
                weight=theme.weight,
                stage=theme.life.stage,
                stages=theme.life.changes,
                likely_hot=theme.life.likely_hot,
                words=theme.words,
                size=len(theme.posts),
                engagement=theme.engagement,
                leading=theme.leading,
                series=theme.series,
                chapters=[asdict(chapter) for chapter in theme.chapters],
            )
        )
    return MinedThemes(findings, succession, {"edges": timeline.edges.tolist(), "posts": len(posts.ids)})


def _read_posts(run: Run) -> Posts:
    rows = posts_of(run).filter(time__gte=start_of(run)).annotate(seconds=Epoch("time"))
    frame = read_frame(rows, _COLUMNS | dict.fromkeys(_NUMBERS, pl.Float64))
    if run.event:
        frame = frame.filter(pl.Series(map(matcher(run.event.query), frame["text"]), dtype=pl.Boolean))
    likes, comments, reposts, followers = (frame[name].to_numpy() for name in _NUMBERS)
    authors = (frame["author"].rank("dense") * (frame["author"] != "")).to_numpy()
    texts = frame["text"].to_list()
    return Posts(
        frame["id"].to_numpy(), frame["seconds"].to_numpy(), texts, likes, comments, reposts, followers, authors
    )

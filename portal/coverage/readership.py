"""A coverage run: how many read each story. It is apart from the stories, so that a click regroups nothing."""

import polars as pl

from portal.base.frames import read_frame
from portal.coverage.fingerprints import STORIES, clicks_of, companion
from portal.mining.models import Run


def count_readers(run: Run) -> dict[str, int]:
    """Distinct readers in the window, by the id, as text, of each story that has any."""
    stories = companion(run, STORIES, run.as_of)
    members = pl.DataFrame(
        list(stories.storyfindings.values_list("story", "articles")) if stories else [],
        schema={"story": pl.Int64, "article": pl.List(pl.Int64)},
        orient="row",
    )
    clicks = read_frame(clicks_of(run), {"article": pl.Int64, "reader": pl.Int64})
    readers = clicks.join(members.explode("article"), on="article").group_by("story").agg(pl.col("reader").n_unique())
    return {str(story): count for story, count in readers.iter_rows()}

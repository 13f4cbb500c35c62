"""A coverage run: how many read each story. It is apart from the stories, so that a click regroups nothing."""

import polars as pl

from detection.coverage.readers import story_readers
from portal.coverage.fingerprints import STORIES, companion
from portal.mining.loading import as_activity, read_log
from portal.mining.models import Run


def count_readers(run: Run) -> dict[str, int]:
    """Distinct readers in the window, by the id, as text, of each story that has any."""
    stories = companion(run, STORIES, run.as_of)
    members = dict(stories.storyfindings.values_list("story", "articles")) if stories else {}
    log = read_log(run.as_of - run.window, run.as_of, run.event).drop_nulls("article")
    log = log.with_columns(query=pl.lit(""))  # they count for nothing here, and are costly to number
    readers = story_readers(as_activity(log), list(members.values()), run.as_of.timestamp(), run.window.total_seconds())
    return {str(story): count for story, count in zip(members, readers.tolist(), strict=True) if count}

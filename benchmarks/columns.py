"""Plain rows as the columns that mining takes, for measuring and testing it without a database."""

from collections.abc import Sequence

import numpy as np

from detection.topics.inputs import NONE, Activity, Articles

Action = tuple[float, str, str, int]  # time, reader, query or "", article id or NONE


def articles_of(titles: Sequence[str], published: Sequence[float], *, dated: bool = True) -> Articles:
    """An article's id is its place."""
    size = len(titles)
    return Articles(
        ids=np.arange(size),
        titles=list(titles),
        leads=[""] * size,
        published=np.array(published, float),
        date_known=np.full(size, dated),
        sources=np.full(size, NONE),
        readable=np.ones(size, bool),
    )


def activity_of(actions: Sequence[Action]) -> Activity:
    readers: dict[str, int] = {}
    queries = {"": NONE}
    return Activity(
        times=np.array([action[0] for action in actions], float),
        readers=np.array([readers.setdefault(action[1], len(readers)) for action in actions], np.int64),
        networks=np.zeros(len(actions), np.int64),
        articles=np.array([action[3] for action in actions], np.int64),
        queries=np.array([queries.setdefault(action[2], len(queries) - 1) for action in actions], np.int64),
        results=np.full(len(actions), NONE),
        spellings=list(queries)[1:],
    )

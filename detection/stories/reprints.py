"""One article printed several times."""

import numpy as np

from detection.arrays import DAY, HOUR, Ints
from detection.text.analyser import normalise_query
from detection.text.headlines import without_publisher
from detection.topics.inputs import NONE, Articles

SYNDICATION = 3 * DAY  # how long other sources go on picking an article up
REPOSTING = 12 * HOUR  # at one source, the same headline later than this is the next of a series
WHOLE_TEXT = 300  # characters from which an equal text makes a reprint under any headline


def originals(articles: Articles, rows: Ints) -> dict[int, int]:
    """Among `rows`, each reprint's id and the id of the first printing."""
    first: dict[str, int] = {}
    found = {}
    for row in rows[np.argsort(articles.published[rows], kind="stable")].tolist() if len(rows) > 1 else ():
        lead = articles.leads[row]
        headline = "".join(filter(str.isalnum, normalise_query(without_publisher(articles.titles[row]))))
        keys = [key for key in (headline, lead if len(lead) >= WHOLE_TEXT else "") if key]
        original = next((first[key] for key in keys if key in first and _repeats(articles, row, first[key])), row)
        first |= dict.fromkeys(keys, original)
        if original != row:
            found[int(articles.ids[row])] = int(articles.ids[original])
    return found


def _repeats(articles: Articles, row: int, earlier: int) -> bool:
    gap = articles.published[row] - articles.published[earlier]
    if articles.sources[row] != articles.sources[earlier] and NONE not in articles.sources[[row, earlier]]:
        return gap <= SYNDICATION
    return gap <= REPOSTING and articles.leads[row] == articles.leads[earlier]

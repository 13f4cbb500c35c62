"""A search, from what was typed to a page of results."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from tantivy import Query

from portal.search.hits import Hit, marked_hits
from portal.search.index import Matches, current
from portal.search.queries import Asked, BadQuery, Parsed, any_of, containing, filters, led_by, parse, ranked, required
from portal.search.spelling import correct

__all__ = ["DEEPEST", "Asked", "Results", "search"]

DEEPEST = 1000  # results that can be paged through


@dataclass(frozen=True)
class Results:
    total: int = 0
    hits: list[Hit] = field(default_factory=list)
    correction: str = ""  # the search found nothing as it was typed, so these are the results for this spelling
    partial: bool = False  # no article has every word, so these have some

    @property
    def found(self) -> int:
        """How many articles answer the search as it was typed."""
        return 0 if self.correction or self.partial else self.total


def search(asked: Asked, page: int = 1, size: int = 10) -> Results:
    """Raises `BadQuery`, or `NotReady` while a large index is first built."""
    if page * size > DEEPEST:
        raise BadQuery(_("Only the first %d results can be shown. Add a word or a filter.") % DEEPEST)
    index = current()
    parsed, limits = parse(asked.query, index.tokeniser), filters(asked)
    if parsed.text and not parsed.words:
        return Results()

    def find(must: list[Query], parsed: Parsed) -> Matches:
        query = ranked([*must, *limits] or [Query.all_query()], parsed.words, index.newest)
        query = led_by(asked.pinned, query, limits)
        return index.find(query, size, (page - 1) * size, newest=asked.newest or not parsed.words, count=True)

    matches = find(required(parsed), parsed)
    correction, partial = "", False
    if not matches.total and (guess := correct(index, parsed, limits)):
        better = parse(guess, index.tokeniser)
        if (matches := find(required(better), better)).total:
            parsed, correction = better, guess
    if not matches.total and len(parsed.words) > 1 and not parsed.phrases:
        matches = find([any_of(map(containing, parsed.words), (len(parsed.words) + 1) // 2)], parsed)
        partial = matches.total > 0
    hits = marked_hits(matches.ids, parsed.words, index.tokeniser)
    return Results(matches.total - (len(matches.ids) - len(hits)), hits, correction, partial)

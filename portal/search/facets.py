"""The places and subjects by which results can be narrowed."""

from collections import Counter

from tantivy import Query

from portal.search.documents import FACETS
from portal.search.index import current
from portal.search.queries import Asked, all_of, filters, parse, required
from portal.search.tokens import plain


def facets(asked: Asked, size: int = 8) -> dict[str, list[tuple[str, int]]]:
    """The commonest of each kind among the results, in their commonest spelling, with their numbers of articles."""
    index = current()
    query = all_of([Query.all_query(), *required(parse(asked.query, index.tokeniser)), *filters(asked)])
    taken = {plain(asked.place), plain(asked.subject)}
    found = index.commonest(query, FACETS, 3 * size)
    offered = {}
    for kind in FACETS:
        counts = Counter[str]()
        for name in found[kind]:
            if plain(name) not in taken and len(counts) < size:
                taken.add(plain(name))
                counts[name] = index.count(all_of([query, *filters(Asked(subject=name))]))
        offered[kind] = counts.most_common()
    return offered

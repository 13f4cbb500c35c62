"""Completions of a half-typed search. They come from public articles, never from what readers typed."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tantivy import Query

from detection.text.analyser import Word
from portal.search.documents import SCHEMA
from portal.search.hits import Row, read_rows
from portal.search.index import current
from portal.search.queries import all_of, containing, parse
from portal.search.tokens import Tokeniser, has_han, plain

_SAMPLE = 30
_SPELLINGS = 100
_HEADLINE_VOTES = 3
_READ = 5000


def suggest(text: str, size: int = 6) -> list[str]:
    """The commonest endings in the newest articles that have the words so far."""
    index = current()
    parsed = parse(text, index.tokeniser)
    last = next(reversed(list(index.tokeniser.words(parsed.text))), None)
    if last is None or (len(last.text) < 2 and not has_han(last.text) and not last.start):
        return []
    prefix = plain(last.text)
    if has_han(prefix):
        begun = containing(last)
    else:
        begun = Query.term_set_query(SCHEMA, "spellings", index.spellings_from(prefix, _SPELLINGS))
    before = [containing(word) for word in parsed.words if word.term and word.start < last.start]
    votes: Counter[str] = Counter()
    for row in read_rows(index.find(all_of([begun, *before]), _SAMPLE, newest=True).ids, _READ):
        votes.update(_endings(row, prefix, index.tokeniser))
    head = parsed.text[: last.start]
    return [head + ending for ending, _ in votes.most_common(size + 1) if ending != last.text.lower()][:size]


def _endings(row: Row, prefix: str, tokeniser: Tokeniser) -> Iterator[str]:
    yield from sorted(word for word in tokeniser.spellings(row.text) if plain(word).startswith(prefix))
    yield from (keyword.lower() for keyword in row.keywords if plain(keyword).startswith(prefix))
    words = [*tokeniser.words(row.title), Word("", 0, "")]
    for word, following in pairwise(words):
        if word.term and plain(word.text).startswith(prefix):
            yield from [word.text.lower()] * _HEADLINE_VOTES
            if following.term and not row.title[word.start + len(word.text) : following.start].strip():
                yield from [row.title[word.start : following.start + len(following.text)].lower()] * 2

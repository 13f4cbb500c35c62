"""“Did you mean”: words near the reader's, from public articles that also have the rest of their search."""

from collections import Counter
from collections.abc import Sequence

from tantivy import Query

from detection.text.analyser import Word
from portal.search.documents import SCHEMA
from portal.search.hits import read_rows
from portal.search.index import Snapshot
from portal.search.queries import Parsed, all_of, any_of, containing
from portal.search.tokens import has_han, plain

_SAMPLE = 12
_SHORTEST = {1: 3, 2: 7}  # letters that a word needs before that many slips are looked for
_MOST_DOUBTED = 4
_HEADLINE_VOTES = 4


def within(typed: str, word: str, slips: int) -> bool:
    """Whether that many letters added, dropped, changed or swapped turn one into the other.

    >>> within("harbuor", "harbour", 1), within("hrbor", "harbour", 1)
    (True, False)
    """
    if abs(len(typed) - len(word)) > slips:
        return False
    same = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if same is None or not slips:
        return same is None
    a, b = typed[same:], word[same:]
    rests = [(a[1:], b[1:]), (a[1:], b), (a, b[1:]), *([(a[2:], b[2:])] if a[:2] == b[1::-1] else [])]
    return any(within(*rest, slips - 1) for rest in rests)


def correct(index: Snapshot, parsed: Parsed, filters: Sequence[Query]) -> str:
    """A spelling of the search that finds something, or an empty text."""
    spelt = [word for word in parsed.words if len(word.text) >= _SHORTEST[1] and _is_spelt(word.text)]
    unknown = [word for word in spelt if not index.frequency(index.tokeniser.of_word(word))]
    doubted = unknown or spelt  # a slip can make another real word
    if not 0 < len(doubted) <= _MOST_DOUBTED:
        return ""
    certain = [*filters, *(containing(word) for word in parsed.words if word not in doubted)]
    changes = _vote(index, certain, dict.fromkeys(doubted, 1))
    if not changes and any(len(word.text) >= _SHORTEST[2] for word in unknown):
        changes = _vote(index, certain, {word: 2 if len(word.text) >= _SHORTEST[2] else 1 for word in unknown})
    text = parsed.text
    for word, better in sorted(changes, key=lambda change: -change[0].start):
        text = text[: word.start] + better + text[word.start + len(word.text) :]
    return text if changes else ""


def _is_spelt(word: str) -> bool:
    """Another year or flight number is not a correction."""
    return not has_han(word) and sum(map(str.isdigit, word)) < 2


def _vote(index: Snapshot, certain: list[Query], slips: dict[Word, int]) -> tuple[tuple[Word, str], ...]:
    """Each sampled article proposes its own words in place of those that it lacks."""
    near = [
        any_of([containing(word), Query.fuzzy_term_query(SCHEMA, "spellings", plain(word.text), allowed)])
        for word, allowed in slips.items()
    ]
    votes: Counter[tuple[tuple[Word, str], ...]] = Counter()
    for row in read_rows(index.find(all_of([*certain, *near]), _SAMPLE).ids):
        whole = " ".join([row.title, *row.keywords, row.text])
        tokens, headline = set(index.tokeniser.tokens(whole)), index.tokeniser.spellings(row.title)
        spellings = [*sorted(headline), *sorted(index.tokeniser.spellings(whole))]
        changes = tuple(
            (word, next((other for other in spellings if within(typed, plain(other), allowed)), ""))
            for word, allowed in slips.items()
            if index.tokeniser.of_word(word) not in tokens and (typed := plain(word.text))
        )
        if changes and all(better for _, better in changes):
            in_headline = all(better in headline for _, better in changes)
            votes[changes] += _HEADLINE_VOTES if in_headline else 1
    return min(votes, key=lambda changes: (len(changes), -votes[changes]), default=())

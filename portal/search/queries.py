"""What a reader typed, as a Tantivy query. Only quotation marks are syntax; all else is text."""

import re
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from tantivy import FieldType, Occur, Query

from detection.text.analyser import Word, tidy
from portal.activity.models.log import LONGEST_QUERY
from portal.articles.models import Event
from portal.search.documents import SCHEMA, periods
from portal.search.tokens import Tokeniser, Tokens, has_han, plain

MOST_WORDS = 64
TITLE_BOOST = 2.0
FRESHNESS = 2.0  # what the newest day adds to a score: about a common word in the headline
_QUOTED = re.compile('["“”„«»＂「」]([^"“”„«»＂「」]*)["“”«»＂」]')
_MOST_PINS = 10
_PIN = 1e12  # a score beside which neither words nor age count
_DAY = 86_400


class BadQuery(ValueError):
    """Its message is for the reader."""


@dataclass(frozen=True)
class Asked:
    """A search. With no words, it lists what passes the filters, newest first."""

    query: str = ""
    sources: Sequence[int] = ()
    since: datetime | None = None
    until: datetime | None = None  # exclusive
    event: Event | None = None
    among: Collection[int] | None = None  # ids of articles
    place: str = ""
    subject: str = ""  # a keyword or a name
    newest: bool = False
    pinned: Sequence[int] = ()  # ids of articles that lead the results, in this order, whatever their words


@dataclass(frozen=True)
class Parsed:
    text: str
    words: list[Word]  # those that count, each once; `start` is their place in `text`
    phrases: list[Tokens]


def parse(query: str, tokeniser: Tokeniser) -> Parsed:
    text = tidy(query)
    if len(text) > LONGEST_QUERY:
        raise BadQuery(_("That search is too long. Keep it under %d characters.") % LONGEST_QUERY)
    every = list(tokeniser.words(text))
    words = {tokeniser.of_word(word): word for word in [word for word in every if word.term] or every}
    if len(words) > MOST_WORDS:
        raise BadQuery(_("That search is too long. Keep it under %d words.") % MOST_WORDS)
    phrases = (tuple(tokeniser.tokens(quoted)) for quoted in _QUOTED.findall(text))
    return Parsed(text, list(words.values()), [phrase for phrase in phrases if len(phrase) > 1])


def all_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def any_of(queries: Iterable[Query], least: int = 1) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries], least)


def term(field: str, token: str) -> Query:
    return Query.term_query(SCHEMA, field, token, "freq")


def _tokens(word: Word) -> list[str]:
    if has_han(word.text):
        return [word.text[start : start + 2] for start in range(max(len(word.text) - 1, 1))]
    return [Tokeniser.of_word(word)]


def containing(word: Word) -> Query:
    """Articles with this word anywhere."""
    tokens = _tokens(word)
    if len(tokens) == 1:
        return term("all", tokens[0])
    return Query.phrase_query(SCHEMA, "all", [(2 * place, pair) for place, pair in enumerate(tokens)])


def filters(asked: Asked) -> list[Query]:
    found = []
    if asked.sources:
        found.append(Query.term_set_query(SCHEMA, "source", list(asked.sources)))
    if asked.since or asked.until:
        since, until = (int(moment.timestamp()) if moment else None for moment in (asked.since, asked.until))
        found.append(Query.range_query(SCHEMA, "published", FieldType.Integer, since, until, True, until is None))
    if asked.event:
        members = Event.articles.through.objects.filter(event=asked.event).values_list("article", flat=True)
        found.append(Query.term_set_query(SCHEMA, "id", list(members)))
    if asked.among is not None:
        found.append(Query.term_set_query(SCHEMA, "id", list(asked.among)))
    found += [term("subjects", plain(subject)) for subject in (asked.place, asked.subject) if subject]
    return [Query.const_score_query(query, 0) for query in found]


def required(parsed: Parsed) -> list[Query]:
    phrases = [Query.phrase_query(SCHEMA, "all", list(phrase)) for phrase in parsed.phrases]
    return [*map(containing, parsed.words), *phrases]


def ranked(must: Iterable[Query], words: Iterable[Word], newest: int) -> Query:
    """BM25 over the whole article, plus BM25 over its headline, plus a bonus that fades with age."""
    titles = [Query.boost_query(term("title", token), TITLE_BOOST) for word in words for token in _tokens(word)]
    bonuses = [*titles, *_freshness(min(newest, int(time.time())))]
    return Query.boolean_query([(Occur.Must, all_of(must)), *((Occur.Should, bonus) for bonus in bonuses)])


def led_by(pinned: Sequence[int], query: Query, limits: Sequence[Query]) -> Query:
    """`query`, after those of the pinned articles that are within the limits."""
    pins = (
        Query.const_score_query(all_of([Query.term_query(SCHEMA, "id", pk), *limits]), _PIN * 4.0**-place)
        for place, pk in enumerate(pinned[:_MOST_PINS])
    )
    return any_of([query, *pins]) if pinned else query


def _freshness(now: int) -> list[Query]:
    """Half of the bonus fades over days and half over weeks. As terms, these cost less than a range of dates."""
    shares = {periods(now - age * _DAY)[0]: 0.7**age for age in range(5)}
    shares |= {periods(now - age * 7 * _DAY)[1]: 0.7**age for age in range(5)}
    return [Query.const_score_query(term("periods", token), FRESHNESS / 2 * share) for token, share in shares.items()]

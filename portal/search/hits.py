"""Results as they are shown. They are read from the database, so a lagging index never shows a withdrawn article."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from html import escape
from json import loads
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import TextField
from django.db.models.functions import Cast, Left
from django.utils.safestring import SafeString

from detection.text.analyser import Word
from portal.articles.models import Article
from portal.base.frames import Epoch
from portal.search.tokens import Tokeniser, has_han

LEAD = 240  # characters
_READ = 20_000  # characters of an article in which to look for the reader's words
_LETTER = r"[^\W\u3400-\u9fff]"  # Chinese stands against other words without a space
_SENTENCE_END = re.compile(r"[.!?][\"”’]? |[。！？]")


class Row(NamedTuple):
    id: int
    url: str
    title: str
    published: datetime
    dated_by: str
    source: str | None
    section: str
    keywords: list[str]
    text: str


@dataclass(frozen=True)
class Hit:
    id: int
    url: str
    title: str
    published: datetime
    date_known: bool
    source: str
    section: str
    keywords: list[str]
    lead: str
    marked_title: SafeString
    marked_lead: SafeString


def read_rows(ids: Sequence[int], characters: int = _READ) -> list[Row]:
    """Those of `ids` that are public now, in the same order."""
    if not ids:
        return []
    sql, params = _statement(len(ids), characters)
    with connection.cursor() as cursor:
        cursor.execute(sql, [*params, *ids])
        found = cursor.fetchall()
    rows = {
        pk: Row(pk, url, title, datetime.fromtimestamp(seconds, UTC), dated_by, source, section, loads(keywords), text)
        for pk, url, title, seconds, dated_by, source, section, keywords, text in found
    }
    return [rows[pk] for pk in ids if pk in rows]


@cache
def _statement(count: int, characters: int) -> tuple[str, tuple[Any, ...]]:
    """Its last `count` parameters, the ids, are left out. Compiling it takes longer than running it."""
    dated = (Epoch("published"), "dated_by")
    described = ("source__name", "section", Cast("keywords", TextField()), Left("text", characters))
    rows = Article.objects.public().filter(pk__in=range(count)).values_list("id", "url", "title", *dated, *described)
    sql, params = rows.query.sql_with_params()
    return sql, params[:-count]


def plain_hits(ids: Sequence[int]) -> list[Hit]:
    return [_hit(row, None) for row in read_rows(ids, 4 * LEAD)]


def marked_hits(ids: Sequence[int], words: Sequence[Word], tokeniser: Tokeniser) -> list[Hit]:
    rows = read_rows(ids)
    forms = _forms(words, " ".join(text for row in rows for text in (row.title, row.text)), tokeniser)
    return [_hit(row, forms) for row in rows]


def _forms(words: Sequence[Word], text: str, tokeniser: Tokeniser) -> re.Pattern[str] | None:
    """Matches the reader's words in every form that they take in `text`."""
    if not words:
        return None
    wanted = set(map(tokeniser.of_word, words))
    # Stemming every word would take most of a search's time. In plain letters, a form shows how its stem starts.
    openings = {form[:2].lower() for form in (*wanted, *(word.text for word in words))}
    may_hold = re.compile("|".join(map(re.escape, openings)), re.IGNORECASE).search
    likely = [piece for piece in set(tokeniser.pieces(text)) if not piece.isascii() or may_hold(piece)]
    pieces = [piece for piece in likely if not wanted.isdisjoint(tokeniser.tokens(piece))]
    written = {word.text for piece in pieces for word in tokeniser.words(piece) if tokeniser.of_word(word) in wanted}
    chinese = {word.text for word in words if has_han(word.text)}
    patterns = [*_longest_first(chinese)]
    if written:
        letter = _LETTER if has_han(text) else r"\w"  # which compiles ten times as fast
        patterns.append(f"(?<!{letter})(?:{'|'.join(_longest_first(written))})(?!{letter})")
    return re.compile(f"({'|'.join(patterns)})") if patterns else None


def _longest_first(forms: set[str]) -> list[str]:
    return [re.escape(form) for form in sorted(forms, key=lambda form: (-len(form), form))]


def _lead(text: str, forms: re.Pattern[str] | None) -> str:
    """The opening, unless the reader's words come later: then the sentence in which they first do."""
    size = LEAD // 2 if has_han(text[:LEAD]) else LEAD
    match = forms and forms.search(text)
    start, cut = 0, ""
    if match and match.end() > size:
        earliest = max(match.start() - size // 2, 0)
        ends = [end.end() for end in _SENTENCE_END.finditer(text, earliest, match.start())]
        start, cut = ends[-1] if ends else text.find(" ", earliest, match.start()) + 1 or earliest, "… "
    lead = " ".join(text[start : start + 4 * size].split())
    if len(lead) > size:
        space = lead.rfind(" ", size - 30, size)
        lead = lead[: space if space > 0 else size].rstrip(",.;:") + "…"
    return cut + lead


def _marked(text: str, forms: re.Pattern[str] | None) -> SafeString:
    parts = map(escape, forms.split(text) if forms else [text])
    return SafeString("".join(f"<mark>{part}</mark>" if place % 2 else part for place, part in enumerate(parts)))


def _hit(row: Row, forms: re.Pattern[str] | None) -> Hit:
    lead = _lead(row.text, forms)
    return Hit(
        id=row.id,
        url=row.url,
        title=row.title,
        published=row.published,
        date_known=row.dated_by == Article.DatedBy.PUBLISHER,
        source=row.source or "",
        section=row.section,
        keywords=row.keywords,
        lead=lead,
        marked_title=_marked(row.title, forms),
        marked_lead=_marked(lead, forms),
    )

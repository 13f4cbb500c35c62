"""Words, stems and normalised queries."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

import Stemmer

from detection.text.languages import stop_words_of

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
UNSPACED = f"{HAN}\u3040-\u30ff\u0e00-\u0eff\uac00-\ud7af"  # with kana, Thai, Lao, and Korean for its particles
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0dff"  # vowel signs that \w leaves out
_LETTER = rf"(?:[^\W_{HAN}]|[{_MARKS}])"
_WORD = re.compile(rf"(?P<han>[{HAN}]+)|{_LETTER}+(?:['’]{_LETTER}+)*(?:\+\+)?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


class Word(NamedTuple):
    """A word as written, where it starts in its text, and its term: empty for a stop word."""

    text: str
    start: int
    term: str


def tidy(text: str) -> str:
    """`text` on one line, without control characters."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def normalise_query(query: str) -> str:
    """The form under which spellings that differ in case, width or spacing are one query."""
    return tidy(unicodedata.normalize("NFKC", query).casefold())


@cache
def segmenter() -> ModuleType:
    """For Chinese. Importing it loads its dictionary, which would slow the start of every command."""
    return import_module("rjieba")


class Analyser:
    """Cuts text into words, Chinese included, and stems them in one language.

    >>> analyser_for("english").terms("Fires in Zürich's harbour")
    ['fire', 'zurich', 'harbour']
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._stop_words = stop_words_of(language)
        self._stemmer = Stemmer.Stemmer(language, 0)
        self._stemming = threading.Lock()  # a stemmer keeps state between calls
        self.term = lru_cache(maxsize=500_000)(self._term)

    def _term(self, word: str) -> str:
        word = normalise_query(word).replace("’", "'")
        if word in self._stop_words or word.removesuffix("'s") in self._stop_words:
            return ""
        with self._stemming:
            stem = self._stemmer.stemWord(word)
        return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", stem)))

    def words(self, text: str) -> Iterator[Word]:
        """Every word of `text` in order, stop words too."""
        for match in _WORD.finditer(text):
            start = match.start()
            for word in segmenter().cut(match[0]) if match["han"] else (match[0],):
                yield Word(word, start, self.term(word))
                start += len(word)

    def terms(self, text: str) -> list[str]:
        """The stems of `text` in order, without stop words."""
        return [word.term for word in self.words(text) if word.term]


@cache
def analyser_for(language: str) -> Analyser:
    return Analyser(language)

"""Text as the index holds it.

Stems come from the analyser that mining uses. Stop words are kept, so that phrases are exact. Chinese is held as
characters and their pairs, since a segmenter may cut a query and an article in different places.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain

from detection.text.analyser import Word, analyser_for, normalise_query

_HAN = re.compile("([\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff]+)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_REMEMBERED = 300_000

Tokens = tuple[str, ...]


def has_han(text: str) -> bool:
    return not text.isascii() and bool(_HAN.search(text))


@lru_cache(maxsize=_REMEMBERED)
def plain(word: str) -> str:
    """Without case, width or accents.

    >>> plain("Zürich")
    'zurich'
    """
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", normalise_query(word))))


def _characters_and_pairs(run: str) -> Tokens:
    return tuple(run[start : start + size] for start in range(len(run)) for size in (1, 2))[:-1]


class Tokeniser:
    """Analyses each run of text between spaces once, which is ten times as fast as going word by word."""

    def __init__(self, language: str) -> None:
        self.words = analyser_for(language).words
        remembered: Callable = lru_cache(maxsize=_REMEMBERED)
        self.of_piece = remembered(lambda piece: tuple(map(self.of_word, self.words(piece))))
        self._spelt = remembered(lambda piece: tuple(word.text.lower() for word in self.words(piece) if word.term))

    @staticmethod
    def of_word(word: Word) -> str:
        return word.term or plain(word.text)

    def tokens(self, text: str) -> Iterator[str]:
        """
        >>> list(tokeniser_for("english").tokens("Fires in 东京都"))
        ['fire', 'in', '东', '东京', '京', '京都', '都']
        """
        for number, part in enumerate([text] if text.isascii() else _HAN.split(text)):
            yield from _characters_and_pairs(part) if number % 2 else chain(*map(self.of_piece, part.split()))

    def pieces(self, text: str) -> list[str]:
        """What stands between spaces, Chinese left out."""
        return (text if text.isascii() else _HAN.sub(" ", text)).split()

    def spellings(self, text: str) -> set[str]:
        """The words of `text` as written, in lower case, without stop words or Chinese."""
        return set().union(*map(self._spelt, self.pieces(text)))


@cache
def tokeniser_for(language: str) -> Tokeniser:
    return Tokeniser(language)

"""Text as the index holds it.

Stems come from the analyser that mining uses. Stop words are kept, so that phrases are exact. Chinese is held as
characters and their pairs, since a segmenter may cut a query and an article in different places.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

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


class _Remembered(dict[str, str]):
    """A function's results. Indexing does little but look these up, and a plain dict is twice as fast as an LRU."""

    def __init__(self, function: Callable[[str], Iterable[str]]) -> None:
        self._function = function

    def __missing__(self, piece: str) -> str:
        if len(self) > _REMEMBERED:
            self.clear()
        self[piece] = result = " ".join(self._function(piece))
        return result


class Tokeniser:
    """Analyses each run of text between spaces once, which is ten times as fast as going word by word."""

    def __init__(self, language: str) -> None:
        self.words = analyser_for(language).words
        self._tokens = _Remembered(lambda piece: map(self.of_word, self.words(piece))).__getitem__
        self._spelt = _Remembered(lambda piece: (w.text.lower() for w in self.words(piece) if w.term)).__getitem__
        self._plain = _Remembered(lambda piece: map(plain, self._spelt(piece).split())).__getitem__

    @staticmethod
    def of_word(word: Word) -> str:
        return word.term or plain(word.text)

    def indexed(self, text: str) -> str:
        """Its tokens, with spaces between them.

        >>> tokeniser_for("english").indexed("Fires in 东京都").split()
        ['fire', 'in', '东', '东京', '京', '京都', '都']
        """
        if text.isascii():
            return " ".join(map(self._tokens, text.split()))
        return " ".join(
            " ".join(_characters_and_pairs(part) if number % 2 else map(self._tokens, part.split()))
            for number, part in enumerate(_HAN.split(text))
        )

    def tokens(self, text: str) -> list[str]:
        return self.indexed(text).split()

    def pieces(self, text: str) -> list[str]:
        """What stands between spaces, Chinese left out."""
        return (text if text.isascii() else _HAN.sub(" ", text)).split()

    def spellings(self, text: str) -> set[str]:
        """The words of `text` as written, in lower case, without stop words or Chinese."""
        return set(" ".join(map(self._spelt, self.pieces(text))).split())

    def indexed_spellings(self, text: str) -> str:
        """The same in `plain` form, with spaces between them."""
        return " ".join(map(self._plain, self.pieces(text)))


@cache
def tokeniser_for(language: str) -> Tokeniser:
    return Tokeniser(language)

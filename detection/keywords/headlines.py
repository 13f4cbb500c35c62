"""Headlines In Title Case, Or IN CAPITALS, whose capitals say nothing about names."""

import re

from detection.keywords import lexicon
from detection.text.languages import stop_words_of

_WORD = re.compile(r"[^\W\d_]\w*(?:\.\w\.)?")
_LONG_WORD = re.compile(r"\b[^\W\d_]{4,}")
_KNOWN = sorted(lexicon.PLACES | lexicon.ORGANISATIONS | set(lexicon.ALIASES), key=len, reverse=True)
_KNOWN_WORDS = frozenset(name for name in _KNOWN if " " not in name)
_KNOWN_PHRASE = re.compile(r"\b(?:" + "|".join(name for name in _KNOWN if " " in name) + r")\b")


def sentence_case(title: str, text: str, language: str) -> str:
    """`title` with capitals only on words that are known as names, or that `text` capitalises in mid-sentence.

    >>> sentence_case("Anna Berg Wins Seat In New York As Tarn Falls", "Votes in Tarn were late.", "english")
    'Anna Berg wins seat in New York as Tarn falls'
    """
    long_words = _LONG_WORD.findall(title)
    lower = sum(word.islower() and word not in stop_words_of(language) for word in long_words)
    if len(long_words) < 3 or lower or language == "german":  # German capitalises every noun
        return title
    if title.isupper():
        title = title.title()
    phrases = [range(*found.span()) for found in _KNOWN_PHRASE.finditer(title)]
    surname_at = -1

    def recase(found: re.Match[str]) -> str:
        nonlocal surname_at
        word, start = found[0], found.start()
        if word.lower() in stop_words_of(language) and word.istitle():
            return word.lower()
        plain = word.lower() in lexicon.FILLER
        if word in lexicon.GIVEN_NAMES and not plain and word != "Bill":
            surname_at = found.end() + 1
            return word
        named = word in _KNOWN_WORDS or not word.istitle() or (start == surname_at and not plain)
        named = named or any(start in phrase for phrase in phrases) or _capitalised_within(word, text)
        return word if named else word.lower()

    return _WORD.sub(recase, title)


def _capitalised_within(word: str, text: str) -> bool:
    at = text.find(f" {word}")
    return at > 0 and text[at - 1] not in ".!?:" and f" {word.lower()} " not in text

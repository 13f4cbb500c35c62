"""Which of the readers' topics a theme is about."""

from collections.abc import Sequence
from itertools import pairwise

from detection.text.analyser import analyser_for

MATCHES = 0.33  # the share of a theme's words that a topic must have, the first words counting most


def closest(themes: Sequence[Sequence[str]], topics: Sequence[Sequence[str]], language: str) -> list[int | None]:
    """For each theme's words, the place of the topic whose headlines and queries match them, if any does.

    >>> topics = [["Tram strike"], ["Harbour fire shuts dock"]]
    >>> closest([["HarbourFire", "docks", "smoke"], ["zoo", "fire"]], topics, "english")
    [1, None]
    """
    analyser = analyser_for(language)

    def terms(text: str) -> set[str]:
        words = list(analyser.words(text))
        hashtags = (analyser.term(first.text + second.text) for first, second in pairwise(words))
        return {*(word.term for word in words), *hashtags} - {""}

    said = [set().union(*map(terms, texts)) for texts in topics]

    def best(words: Sequence[str]) -> int | None:
        weights = {analyser.term(word.replace("-", "")): place**-0.5 for place, word in enumerate(words, 1)}
        shared = [[weight for term, weight in weights.items() if term in topic] for topic in said]
        shares = [sum(found) / sum(weights.values()) if len(found) > 1 else 0 for found in shared]
        return shares.index(max(shares)) if shares and max(shares) >= MATCHES else None

    return [best(words) for words in themes]

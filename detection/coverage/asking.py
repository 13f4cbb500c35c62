"""Which story a search that found nothing was looking for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from detection.text.analyser import analyser_for

ANSWERS = 0.6  # the share of the searchers' words that a story's headlines must have


def sought(demands: Sequence[Mapping[str, int]], stories: Sequence[Collection[str]], language: str) -> list[int | None]:
    """For each demand, given as readers by query, the place of the first story whose terms answer it best.

    >>> stories = [["harbour", "fire"], ["kestrel", "academi", "shut"]]
    >>> sought([{"kestrel academy closed": 9, "kestrel academy": 4}, {"harbour tours": 7}], stories, "english")
    [1, None]
    """
    analyser = analyser_for(language)
    asked: list[Counter[str]] = [Counter() for _ in demands]
    for words, demand in zip(asked, demands, strict=True):
        for query, readers in demand.items():
            words.update(dict.fromkeys(analyser.terms(query), readers))
    wanted, holders = set().union(*asked), defaultdict(list)
    for place, terms in enumerate(stories):
        for term in wanted.intersection(terms):
            holders[term].append(place)

    def best(words: Counter[str]) -> int | None:
        met: Counter[int] = Counter()
        for term, readers in words.items():
            met.update(dict.fromkeys(holders[term], readers))
        place = min(met, key=lambda place: (-met[place], place), default=None)
        return place if place is not None and met[place] >= ANSWERS * words.total() else None

    return [best(words) for words in asked]

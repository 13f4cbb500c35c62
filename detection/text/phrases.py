"""Key phrases: runs of words, as written, that several headlines of one group share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from detection.text.analyser import analyser_for
from detection.text.headlines import without_publisher

MOST_PHRASES, MOST_HEADLINES, LONGEST = 5, 16, 4
LEAST_SHARE = 0.2  # of a group's headlines

_Terms = tuple[str, ...]


def key_phrases(groups: Sequence[Sequence[str]], language: str) -> list[tuple[str, ...]]:
    """For each group of headlines, best first, the phrases that it uses often and other groups seldom.

    >>> key_phrases([["Harbour fire shuts docks", "Crews fight harbour fire", "Harbour fire: docks open"]], "english")
    [('Harbour fire', 'docks')]
    """
    samples = [list(dict.fromkeys(map(without_publisher, titles[:MOST_HEADLINES]))) for titles in groups]
    runs = [[_runs(title, language) for title in titles] if len(titles) > 1 else [] for titles in samples]
    uses = [Counter(terms for headline in group for terms in headline) for group in runs]
    shared = [
        {terms: count for terms, count in used.items() if count >= max(2, LEAST_SHARE * len(group))}
        for used, group in zip(uses, runs, strict=True)
    ]
    spread = Counter(terms for group in shared for terms in group)
    return [_choose(counts, spread, group) for counts, group in zip(shared, runs, strict=True)]


def _choose(counts: dict[_Terms, int], spread: Counter[_Terms], headlines: list[dict[_Terms, str]]) -> tuple[str, ...]:
    within: dict[_Terms, int] = defaultdict(int)  # the most uses of a longer phrase that holds this one
    for terms, count in counts.items():
        for part in (terms[1:], terms[:-1]):
            within[part] = max(within[part], count)
    whole = [terms for terms, count in counts.items() if within[terms] < 0.6 * count]
    chosen: list[str] = []
    said: set[str] = set()
    for terms in sorted(whole, key=lambda terms: -counts[terms] * (len(terms) / spread[terms]) ** 0.5):
        written = Counter(headline[terms] for headline in headlines if terms in headline).most_common(1)[0][0]
        words = set(terms) - {""}
        if said.isdisjoint(words) and len(written) > 1 and any(map(str.isalpha, written)):
            chosen.append(written)
            said |= words
    return tuple(chosen[:MOST_PHRASES])


@lru_cache(maxsize=20_000)
def _runs(title: str, language: str) -> dict[_Terms, str]:
    """Each run of words, as written, that crosses no punctuation and has no stop word at either end."""
    words = list(analyser_for(language).words(title[:300]))
    runs = {}
    for first, word in enumerate(words):
        terms: _Terms = ()
        end = word.start
        for following in words[first : first + LONGEST] if word.term else ():
            if title[end : following.start] not in ("", " ", "-"):
                break
            terms, end = (*terms, following.term), following.start + len(following.text)
            if following.term:
                runs[terms] = title[word.start : end].removesuffix("'s").removesuffix("’s")
    return runs

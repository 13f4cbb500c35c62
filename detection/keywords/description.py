"""An article's keywords and names, from its own words alone, so that they never depend on what else was imported."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from detection.keywords.chinese import chinese_mentions, is_chinese
from detection.keywords.headlines import sentence_case
from detection.keywords.names import ORGANISATIONS, PEOPLE, PLACES, UNSORTED, Mention, mentions
from detection.keywords.phrases import key_phrases

KEYWORDS = 6
NAMES_AMONG_KEYWORDS = 3
NAMES_OF_A_KIND = 6
OPENING, CHINESE_OPENING = 1500, 400  # characters read: news puts its subject first
HEADLINE_WEIGHT = 3


@dataclass(frozen=True)
class Description:
    keywords: list[str]
    names: dict[str, list[str]]  # people, organisations and places, the most prominent first


def describe(title: str, text: str, language: str) -> Description:
    """
    >>> found = describe("Harbour fire closes the docks in Oslo", "Mayor Ines Holm blamed the wind.", "english")
    >>> found.keywords, found.names["people"]
    (['Oslo', 'harbour fire', 'docks', 'Ines Holm'], ['Ines Holm'])
    """
    if is_chinese(title or text):
        weights, kinds = _weigh(chinese_mentions(title), chinese_mentions(text[:CHINESE_OPENING]))
        candidates = Counter({name: weight + bool(kinds[name]) for name, weight in weights.items()})
    else:
        opening = text if len(text) <= OPENING else text[:OPENING].rpartition(" ")[0]
        title = sentence_case(title, opening, language)
        weights, kinds = _weigh(mentions(title, language), mentions(opening, language))
        candidates = Counter(dict(weights.most_common(NAMES_AMONG_KEYWORDS)))
        candidates.update(key_phrases(_lower_opening(title, weights), opening, language))
    ranked = [name for name, _ in weights.most_common()]
    names = {
        kind: [name for name in ranked if kinds[name] == kind][:NAMES_OF_A_KIND]
        for kind in (PEOPLE, ORGANISATIONS, PLACES)
    }
    return Description(_without_overlap(candidates), names)


def _weigh(in_title: Iterable[Mention], in_text: Iterable[Mention]) -> tuple[Counter[str], dict[str, str]]:
    weights: Counter[str] = Counter()
    kinds: dict[str, str] = {}
    for weight, found in ((HEADLINE_WEIGHT, in_title), (1, in_text)):
        for name, kind in found:
            weights[name] += weight
            kinds[name] = kinds.get(name) or kind
    for name in list(weights):  # "Holm" is Ines Holm, and "Mr Holm" shows that Ines Holm is a person
        surname = name.rpartition(" ")[2]
        both = (kinds[name], kinds.get(surname))
        if surname != name and surname in weights and (both[0] == PEOPLE or both == (UNSORTED, PEOPLE)):
            weights[name] += weights.pop(surname)
            kinds[name] = PEOPLE
    return weights, kinds


def _lower_opening(title: str, names: Counter[str]) -> str:
    """`title` without the capital that only marks its start."""
    first, space, rest = title.partition(" ")
    word = first.rstrip(",:").partition("'")[0].partition("’")[0]
    if rest[:1].isupper() or any(word in name.split() for name in names):
        return title
    return first.lower() + space + rest if first.istitle() else title


def _without_overlap(candidates: Counter[str]) -> list[str]:
    chosen: list[str] = []
    seen: list[str] = []
    for phrase, _ in candidates.most_common():
        key = f" {phrase.lower().removesuffix('s')} "
        if not any(key in other or other in key for other in seen):
            chosen.append(phrase)
            seen.append(key)
            if len(chosen) == KEYWORDS:
                break
    return chosen

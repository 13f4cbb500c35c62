"""Names in scripts that have capitals, found by their capitals and sorted by the words in and around them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from detection.keywords import lexicon
from detection.text.languages import stop_words_of

PEOPLE, ORGANISATIONS, PLACES, UNSORTED = "people", "organisations", "places", ""

_CAPITAL = "[" + "".join(letter for letter in map(chr, range(0x530)) if letter.isupper()) + "]"
_ABBREVIATION = r"(?:Mr|Mrs|Ms|Dr|Prof|St|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev)\."
_REST = r"[^\W\u3000-\u9fff]"
_WORD = rf"(?:{_ABBREVIATION}|(?:{_CAPITAL}\.)+|(?:[ie]|al-)?{_CAPITAL}{_REST}*(?:[-'’&]{_CAPITAL}{_REST}*)*)"
_JOINS = ("of", "for", "the", "&")
_PARTICLES = ("de", "da", "del", "van", "von", "der", "bin", "al")
_RUN = re.compile(
    rf"(?<![^\W\u3000-\u9fff]){_WORD}(?: (?:(?:of the|of|for|&|van der|{'|'.join(_PARTICLES)}) )?{_WORD})*"
)
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:\n|–—-]\s|\n|[\"“‘'(\[])\s*$")
_AFTER_PERSON = re.compile(r",? (?:said|says|told|added|wrote|who)\b|, \d\d,")
_BEFORE_PLACE = re.compile(r"\b(?:near|(?:city|town|village|province|state|island|region) of) $")
_REGION = re.compile(rf", ({_WORD}(?: {_WORD})?)")


class Mention(NamedTuple):
    name: str
    kind: str


def mentions(text: str, language: str) -> Iterator[Mention]:
    """Each name in `text`, in order. A lone unknown word that opens a sentence is not taken for one."""
    for run in _RUN.finditer(text):
        for name, kind in _split(run[0], language):
            if kind:
                yield Mention(name, kind)
                continue
            start = run.start() + max(run[0].find(name), 0)
            before, end = text[max(0, start - 14) : start], start + len(name)
            if " " in name and name.count(" ") < 3 and _AFTER_PERSON.match(text, end):
                yield Mention(name, PEOPLE)
            elif _BEFORE_PLACE.search(before) or (before.endswith(" in ") and _in_a_region(text, end)):
                yield Mention(name, PLACES)
            elif " " in name or not name.istitle() or not _OPENS_SENTENCE.search(before):
                yield Mention(name, UNSORTED)


def _in_a_region(text: str, end: int) -> bool:
    region = _REGION.match(text, end)
    return bool(region and region[1] in lexicon.PLACES)


@lru_cache(maxsize=200_000)
def _split(run: str, language: str) -> tuple[Mention, ...]:
    """The names in a run of capitalised words: "On Monday French President Anne Roy" holds one."""
    words, stop_words = run.split(), stop_words_of(language)
    while words and _is_no_name(words[0], stop_words) and not _known(" ".join(words)):
        del words[0]
    while words and (words[-1] in lexicon.CALENDAR or words[-1] in _JOINS) and words[0] not in lexicon.GIVEN_NAMES:
        del words[-1]
    name = " ".join(words)
    people = words[-1] if len(words) == 2 and words[0] in lexicon.COMPASS else name  # as in "South Korean"
    if len(name) < 2 or people.removesuffix("s") in lexicon.NATIONALITIES:
        return ()
    if known := _known(name):
        return (known,)

    def parts(*pieces: list[str]) -> tuple[Mention, ...]:
        return tuple(mention for piece in pieces for mention in _split(" ".join(piece), language))

    joins = [n for n, word in enumerate(words) if word in _JOINS]
    head = words[joins[0] - 1] if joins else words[-1]
    titles = [n for n, word in enumerate(words) if word.rstrip(".") in lexicon.TITLES]
    institution = head in lexicon.ORGANISATION_WORDS or head in lexicon.PLACE_WORDS
    if titles and not (institution and (not joins or titles[-1] < joins[0])) and words[-1] != "Justice":
        return _office_holder(words, titles[-1], language)
    if len(words) > 1 and head in lexicon.ORGANISATION_WORDS:
        return (Mention(name, ORGANISATIONS),)
    if len(words) > 1 and (head in lexicon.PLACE_WORDS or words[0] in lexicon.PLACE_OPENINGS):
        return (Mention(name, PLACES),)
    if words[0] in lexicon.COMPASS and " ".join(words[1:]) in lexicon.PLACES:
        return (Mention(name, PLACES),)
    if joins:
        sides = parts(words[: joins[0]], words[joins[0] + 1 :])
        return sides if any(side.kind for side in sides) else (Mention(name, UNSORTED),)
    for n, word in enumerate(words[:-1]):
        if word in lexicon.GIVEN_NAMES and len(words) - n <= 3 + sum(word in _PARTICLES for word in words):
            return (*parts(words[:n]), Mention(" ".join(words[n:]), PEOPLE))
    if words[0] in lexicon.NATIONALITIES and len(words) > 2:
        return parts(words[1:])
    if name in lexicon.PLAIN_ACRONYMS or (len(words) == 1 and institution) or name in lexicon.COMPASS:
        return ()
    return (Mention(name, ORGANISATIONS if re.fullmatch("[A-Z]{3,4}", name) else UNSORTED),)


def _is_no_name(word: str, stop_words: frozenset[str]) -> bool:
    if word in lexicon.GIVEN_NAMES or (word.isupper() and len(word) > 1):
        return False
    return word.lower() in stop_words or word in lexicon.CALENDAR or word in _JOINS


def _known(name: str) -> Mention | None:
    name = lexicon.ALIASES.get(name, name)
    if name in lexicon.PLACES:
        return Mention(name, PLACES)
    return Mention(name, ORGANISATIONS) if name in lexicon.ORGANISATIONS or name == "European Union" else None


def _office_holder(words: list[str], title: int, language: str) -> tuple[Mention, ...]:
    """What stands before a title counts only if it is known; what follows is a person, unless it is "of …"."""
    before = [known for n in range(title, 0, -1) if (known := _known(" ".join(words[:n])))][:1]
    rest = words[title + 1 :]
    after = _split(" ".join(rest), language)
    if rest and rest[0] in _JOINS:
        return (*before, *(mention for mention in after if mention.kind))
    return (*before, *(Mention(name, kind or PEOPLE) for name, kind in after))

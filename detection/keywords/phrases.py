"""Key phrases: short runs of plain words, in the headline or repeated in the text."""

import re
from collections import Counter
from functools import cache

from detection.keywords import lexicon
from detection.text.languages import stop_words_of

LONGEST = 3
_TOKEN = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|[^\w ]")
_REMEMBERED = 200_000


class _Subjects(dict[str, str]):
    """Each token to itself if it can be part of a subject, else to a break."""

    def __init__(self, language: str) -> None:
        self._english = language == "english"
        self._stop_words = stop_words_of(language)

    def __missing__(self, token: str) -> str:
        if len(self) > _REMEMBERED:
            self.clear()
        word = token.replace("’", "'")
        unfit = len(word) < 3 or not word.islower() or not word[0].isalpha() or word in self._stop_words
        if self._english:
            unfit = unfit or word in lexicon.FILLER or "'" in word or bool(_ADVERB_OR_PAST.search(word))
        self[token] = subject = "|" if unfit else word
        return subject


_ADVERB_OR_PAST = re.compile(r"..[^e]ed$|..(?:al|ed|e|ng|nt|ct|st|us|k|ar|h)ly$")
_subjects = cache(_Subjects)


def _runs(text: str, language: str) -> list[str]:
    marked = " ".join(map(_subjects(language).__getitem__, _TOKEN.findall(text)))
    return [run for piece in marked.split("|") if (run := piece.strip())]


def key_phrases(title: str, text: str, language: str) -> Counter[str]:
    """Phrases with their weights. Capitalised words are left to the finder of names."""
    runs = _runs(text, language)
    counts = Counter(" ".join(runs).split())
    weights: Counter[str] = Counter()
    for run in _runs(title, language):
        words = run.split()
        for piece in [words] if len(words) <= LONGEST else [words[:2], words[-2:]]:
            weights[" ".join(piece)] = 2 + (len(piece) > 1) + min(3, max(counts[word] for word in piece))
    for run, count in Counter(runs).items():
        if count > 1 and 0 < run.count(" ") < LONGEST:
            weights[run] += count + 1
    for word, count in counts.most_common(2):
        if count > 2:
            weights.setdefault(word, 2)
    return weights

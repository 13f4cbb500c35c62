"""The languages that can be stemmed, their stop words, and which of them a site writes in."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

import Stemmer
import stop_words

LANGUAGES = tuple(name for name in Stemmer.algorithms() if "porter" not in name)

# Packaged English lists drop words such as "fire", "world" and "shell", which are news. This one is grammar alone.
_ENGLISH = """
a about above across after again against all along also although am amid among an and another any are aren't around as
at be because been before behind being below beside between beyond both but by can can't cannot could couldn't despite
did didn't do does doesn't doing don't down during each either else even ever every few for from further had hadn't has
hasn't have haven't having he her here hers herself him himself his how however i i'm i've if in into is isn't it its
itself just me might more most much must my myself neither no nor not now of off on once only onto or other our ours out
over per said same says shall she should shouldn't since so some still such than that the their theirs them themselves
then there these they they're this those though through to too toward towards under until up upon very via was wasn't we
we're were weren't what when where whether which while who whom whose why will with within without won't would wouldn't
yet you you'll you're you've your yours yourself
"""
_LETTERS = re.compile(r"[^\W\d_]+")


@cache
def stop_words_of(language: str) -> frozenset[str]:
    """Words of `language` that carry no subject, in lower case. Chinese ones are always included."""
    own = _ENGLISH.split() if language == "english" else stop_words.safe_get_stop_words(language)
    return frozenset(own) | frozenset(stop_words.get_stop_words("chinese"))


def guess_language(texts: Iterable[str]) -> str:
    """The language whose stop words make up most of `texts`; English where none stands out."""
    counts = Counter(word for text in texts for word in _LETTERS.findall(text[:300].lower()) if len(word) > 1)
    words = counts.keys() - stop_words.get_stop_words("chinese")
    hits = {name: sum(counts[word] for word in words & stop_words_of(name)) for name in LANGUAGES}
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] > max(1.5 * hits["english"], 0.08 * counts.total()) else "english"

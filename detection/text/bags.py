"""Texts as bags of nameless terms, for comparing them. A process analyses a text once, for all its runs."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from hashlib import blake2b

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import renumber
from detection.text.analyser import UNSPACED, analyser_for

_PAIRS = re.compile(f"(?=([{UNSPACED}]{{2}}))")
_KEY = 8  # bytes


def bags_of(texts: Iterable[str], language: str) -> csr_array:
    """Term counts: one row a text. The order of the columns does not depend on that of the texts.

    Scripts that run words together also give each two neighbouring characters as a term, since a segmenter cuts a name
    that it does not know differently in each headline.

    >>> bags = bags_of(["Fires, fires and more fire", "Harbour fires"], "english")
    >>> (bags @ bags.T).toarray().tolist()
    [[9.0, 3.0], [3.0, 2.0]]
    """
    keys = list(map(_keyer(language), texts))
    columns = renumber(np.frombuffer(b"".join(keys), "<i8")).astype(np.int32)
    ends = np.cumsum([0, *map(len, keys)], dtype=np.int64) // _KEY
    shape = (len(keys), int(columns.max(initial=0)) + 1)
    bags = csr_array((np.ones(len(columns)), columns, ends.astype(np.int32)), shape=shape)
    bags.sum_duplicates()
    return bags


@cache
def _keyer(language: str) -> Callable[[str], bytes]:
    """A function from a text to the hashes of its terms, end to end."""
    analyser = analyser_for(language)

    @lru_cache(maxsize=300_000)
    def of_chunk(chunk: str) -> bytes:
        terms = analyser.terms(chunk)
        if not chunk.isascii():
            terms += [pair for pair in _PAIRS.findall(chunk) if pair not in terms]
        return b"".join([blake2b(term.encode(), digest_size=_KEY).digest() for term in terms])

    @lru_cache(maxsize=100_000)
    def of_text(text: str) -> bytes:
        return b"".join(map(of_chunk, text.split()))

    return of_text

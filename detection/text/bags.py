"""Texts as bags of nameless terms, for comparing them. A process analyses a text once, for all its runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints, renumber
from detection.text.analyser import HAN, UNSPACED, Word, analyser_for, segmenter
from detection.text.dates import without_dates

_IS_HAN = re.compile(f"[{HAN}]+").fullmatch
_OTHER_PAIRS = re.compile(f"(?=(?![{HAN}]{{2}})([{UNSPACED}]{{2}}))")
_NAME_TAGS = ("nr", "ns", "nt", "nz", "j")  # jieba's people, places, bodies, other names and abbreviations
_KEY = 8  # bytes: how the term was written, then its hash
_CASELESS, _LOWER, _CAPITAL, _PLAIN, _NAME = range(5)
_PART = 8  # added to those: the term is one of the overlapping pairs of a word, which together count about once
_PART_COUNT = 0.6


@dataclass(frozen=True)
class Bags:
    counts: csr_array  # one row a text. The order of the columns does not depend on that of the texts
    names: Floats  # for each column, the share of its uses that look like a name; a half where nothing tells


def bags_of(written: Sequence[str], typed: Sequence[str], language: str) -> Bags:
    """The rows of `written` texts, whose capitals mark names, then those of `typed` ones, whose case says nothing.

    >>> bags = bags_of(["Fires, fires and more fire in Oslo"], ["oslo fires"], "english")
    >>> (bags.counts @ bags.counts.T).toarray().tolist(), sorted(bags.names.round(1).tolist())
    ([[10.0, 4.0], [4.0, 2.0]], [0.1, 0.8])
    """
    keys_of = _keyer(language)  # a large site's queries are so many that they would push its articles out of the cache
    of_texts = [*map(keys_of, written), *map(keys_of.__wrapped__, typed)]
    keys = np.frombuffer(b"".join(of_texts), "<i8")
    columns = renumber(keys >> 8).astype(np.int32)
    ends = np.cumsum([0, *map(len, of_texts)], dtype=np.int64) // _KEY
    shape = (len(of_texts), int(columns.max(initial=0)) + 1)
    last = ends[len(written)]
    names = _name_shares(keys[:last] % _PART, columns[:last].astype(np.int64), ends[: len(written) + 1], shape[1])
    counts = csr_array((np.where(keys & _PART, _PART_COUNT, 1.0), columns, ends.astype(np.int32)), shape=shape)
    counts.sum_duplicates()
    return Bags(counts, names)


def _name_shares(forms: Ints, columns: Ints, ends: Ints, width: int) -> Floats:
    """A capital tells nothing on a text's first word, nor in a headline that capitalises every word."""
    lengths = np.diff(ends)
    texts = np.repeat(np.arange(len(lengths)), lengths)
    in_sentence_case = np.bincount(texts, forms == _LOWER, len(lengths)) > 0.15 * lengths
    telling = in_sentence_case[texts] & (np.arange(len(forms)) > ends[texts])
    named = np.bincount(columns, (forms == _NAME) | (forms == _CAPITAL) & telling, width)
    plain = np.bincount(columns, (forms == _PLAIN) | (forms == _LOWER) & telling, width)
    return (named + 0.25) / (named + plain + 0.5)


@cache
def _keyer(language: str) -> Any:
    """A function from a text to the keys of its terms, end to end."""
    analyser = analyser_for(language)

    @lru_cache(maxsize=300_000)
    def of_chunk(chunk: str) -> bytes:
        words = list(analyser.words(chunk))
        if chunk.isascii():
            return b"".join([_key(word.term, _case(word.text)) for word in words if word.term])
        return b"".join([_key(*term) for term in _terms(chunk, words)])

    @lru_cache(maxsize=100_000)
    def of_text(text: str) -> bytes:
        return b"".join(map(of_chunk, without_dates(text).split()))

    return of_text


def _terms(chunk: str, words: list[Word]) -> Iterator[tuple[str, int]]:
    """Scripts that run words together give pairs of characters: a segmenter cuts a new name differently each time.

    In Chinese those are the pairs within a word, and those that a lone character makes with its neighbours. A pair
    across two whole words is an accident.
    """
    for word in words:
        if word.term and _IS_HAN(word.text) and len(words) + len(word.text) > 2:
            form = _chinese_form(word.text)
            whole = len(word.text) == 2 or (len(word.text) == 4 and form != _NAME)
            starts = range(0, len(word.text) - 1, 2 if whole else 1)
            yield from ((word.text[at : at + 2], form if whole else form + _PART) for at in starts)
        elif word.term:
            yield word.term, _case(word.text)
    for one, other in pairwise(words):
        adjoining = one.start + len(one.text) == other.start and _IS_HAN(one.text + other.text)
        if adjoining and one.term and other.term and 1 in (len(one.text), len(other.text)):
            yield one.text[-1] + other.text[0], _CASELESS
    yield from ((pair, _CASELESS) for pair in _OTHER_PAIRS.findall(chunk))


def _case(word: str) -> int:
    return _CAPITAL if word[0].isupper() else _LOWER if word.islower() else _CASELESS


@lru_cache(maxsize=100_000)
def _chinese_form(word: str) -> int:
    tags = segmenter().tag(word)
    return _CASELESS if len(tags) > 1 else _NAME if tags[0][1].startswith(_NAME_TAGS) else _PLAIN


def _key(term: str, form: int) -> bytes:
    return bytes([form]) + blake2b(term.encode(), digest_size=_KEY - 1).digest()

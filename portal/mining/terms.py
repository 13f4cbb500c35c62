"""Finding an editor's terms in what readers typed."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from detection.text.analyser import normalise_query

_SPACED = r"[^\W\u2e80-\ud7ff]"  # a letter or digit of a script that puts spaces between words


def term_finder(terms: Iterable[str]) -> Callable[[str], bool]:
    """Whether a text holds any of `terms` as whole words, in any letter case or width.

    >>> found = term_finder(["rat", "地震"])
    >>> found("RAT race"), found("tax rate"), found("东京地震")
    (True, False, True)
    """
    patterns = [
        (f"(?<!{_SPACED})" if re.match(_SPACED, term) else "")
        + r"\W*".join(map(re.escape, term.split()))
        + (f"(?!{_SPACED})" if re.match(_SPACED, term[-1]) else "")
        for term in map(normalise_query, terms)
        if term
    ]
    if not patterns:
        return lambda text: False
    pattern = re.compile("|".join(patterns))
    return cache(lambda text: bool(pattern.search(normalise_query(text))))

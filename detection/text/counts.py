"""Many texts at once, as a matrix of term counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import run_starts
from detection.sparse import tally
from detection.text.analyser import analyser_for


@dataclass(frozen=True)
class TermCounts:
    matrix: csr_array  # one row a text, one column a term
    terms: tuple[str, ...]  # stems, in the order first met
    surfaces: tuple[str, ...]  # each term as it is most often written


def count_terms(texts: Sequence[str], language: str) -> TermCounts:
    """Count the analyser's terms in each text. Each distinct run of non-space characters is analysed only once.

    >>> counts = count_terms(["Fires, fires and more fire", "Harbour fires"], "english")
    >>> counts.matrix.toarray().tolist(), counts.terms, counts.surfaces
    ([[3.0, 0.0], [1.0, 1.0]], ('fire', 'harbour'), ('fires', 'Harbour'))
    """
    chunks: dict[str, int] = defaultdict(count().__next__)
    used: list[int] = []
    ends = [0]
    for text in texts:
        used.extend(map(chunks.__getitem__, text.split()))
        ends.append(len(used))
    text_chunks = csr_array(
        (np.ones(len(used)), np.array(used, np.int32), np.array(ends, np.int32)), shape=(len(texts), len(chunks))
    )

    analyser = analyser_for(language)
    terms: dict[str, int] = defaultdict(count().__next__)
    forms: dict[str, int] = defaultdict(count().__next__)
    found = [
        (number, terms[word.term], forms[word.text])
        for number, chunk in enumerate(chunks)
        for word in analyser.words(chunk)
        if word.term
    ]
    chunk, term, form = np.array(found, np.int64).reshape(-1, 3).T
    matrix = text_chunks @ tally(chunk, term, (len(chunks), len(terms)))
    matrix.sort_indices()

    uses = np.bincount(form, np.bincount(text_chunks.indices)[chunk], len(forms))
    order = np.lexsort((-uses[form], term))
    written = list(forms)
    return TermCounts(matrix, tuple(terms), tuple(written[n] for n in form[order][run_starts(term[order])]))

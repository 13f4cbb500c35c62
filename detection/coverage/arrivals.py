"""Placing articles in stories as they arrive, in one pass (the first stage of the hot topic discovery model)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import hypot, log, sqrt

from detection.text.analyser import analyser_for

JOINS = 0.2  # the cosine at which an article joins a story; ours


class SinglePass:
    """Each text joins the story whose centre is nearest by cosine, or starts one. Nothing placed ever moves.

    A term weighs tf · idf, where tf = t / (t + 0.5 + 1.5 · dl / dl_avg) and idf = log((N + 0.5) / df) / log(N + 1),
    both from the texts seen so far.

    >>> stories = SinglePass([["Harbour fire closes docks"], ["Tram drivers strike"]])
    >>> [stories.place(text) for text in ("Tram strike ends", "Zoo opens", "Crowds as zoo opens")]
    [1, 2, 2]
    """

    def __init__(self, stories: Sequence[Sequence[str]] = (), language: str = "english") -> None:
        """`stories` holds some texts of each story so far."""
        self._analyser = analyser_for(language)
        self._texts = self._length = 0
        self._holding: Counter[str] = Counter()
        self._centres: dict[str, dict[int, float]] = defaultdict(dict)  # term -> story -> weight
        self._squares = [0.0] * len(stories)  # of each centre's length
        known = [(story, self._see(text)) for story, texts in enumerate(stories) for text in texts]
        for story, counts in known:
            self._add(story, self._vector(counts))

    def place(self, text: str) -> int:
        """The number of the story that `text` is now in. New stories are numbered on from the last."""
        vector = self._vector(self._see(text))
        products: dict[int, float] = defaultdict(float)
        for term, weight in vector.items():
            for story, held in self._centres[term].items():
                products[story] += weight * held
        cosines = {story: product / sqrt(self._squares[story]) for story, product in products.items()}
        story = max(cosines, key=cosines.__getitem__, default=-1)
        if cosines.get(story, 0) < JOINS:
            story = len(self._squares)
            self._squares.append(0)
        self._add(story, vector)
        return story

    def _see(self, text: str) -> Counter[str]:
        counts = Counter(self._analyser.terms(text))
        self._texts += 1
        self._length += counts.total()
        self._holding.update(counts.keys())
        return counts

    def _vector(self, counts: Counter[str]) -> dict[str, float]:
        """Of length 1, which cancels the divisor that every idf shares."""
        verbosity = 1.5 * counts.total() * self._texts / max(self._length, 1)
        weights = {
            term: count / (count + 0.5 + verbosity) * log((self._texts + 0.5) / self._holding[term])
            for term, count in counts.items()
        }
        length = hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    def _add(self, story: int, vector: dict[str, float]) -> None:
        for term, weight in vector.items():
            held = self._centres[term].get(story, 0)
            self._centres[term][story] = held + weight
            self._squares[story] += weight * (2 * held + weight)

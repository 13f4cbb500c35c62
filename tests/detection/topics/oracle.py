"""The paper's method one row and one pair at a time, as its pseudocode reads. The sparse version must agree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import hypot, log

from benchmarks.columns import Action
from detection.text.analyser import analyser_for, normalise_query


class Oracle:
    def __init__(self, actions: Sequence[Action], start: float, bucket: float, buckets: int) -> None:
        self.buckets = buckets
        self.by_bucket: dict[int, Counter[int]] = defaultdict(Counter)
        self.by_query: dict[int, Counter[str]] = defaultdict(Counter)
        self.by_article: dict[str, Counter[int]] = defaultdict(Counter)
        for time, _, typed, article in actions:
            query = normalise_query(typed)
            if query and article >= 0 and start <= time < start + bucket * buckets:
                self.by_bucket[article][int((time - start) // bucket)] += 1
                self.by_query[article][query] += 1
                self.by_article[query][article] += 1

    def signals(self) -> dict[int, tuple[float, float, float, float]]:
        """Each clicked article's BR, CR, DR and SS."""
        concern = _scaled({article: log(queries.total()) for article, queries in self.by_query.items()})
        degree = _scaled({article: log(len(queries)) for article, queries in self.by_query.items()})
        return {
            article: (self._burst(article), concern[article], degree[article], self._similarity(article))
            for article in self.by_query
        }

    def support(self, seed: int, threshold: float) -> dict[int, float]:
        articles = {seed: 1.0}
        while True:
            queries = {query: _mean(clicks, articles) for query, clicks in self.by_article.items()}
            passed = {article: _mean(clicks, queries) for article, clicks in self.by_query.items()}
            kept = {article: value for article, value in passed.items() if value and value >= threshold - 1e-12}
            kept[seed] = 1.0
            if all(abs(kept.get(article, 0) - articles.get(article, 0)) < 1e-6 for article in kept | articles):
                return kept
            articles = kept

    def _burst(self, article: int) -> float:
        clicks = self.by_bucket[article]
        return 1 + sum(n / clicks.total() * log(n / clicks.total(), self.buckets) for n in clicks.values())

    def _similarity(self, article: int) -> float:
        vectors = [Counter(analyser_for("english").terms(query)) for query in self.by_query[article]]
        cosines = [_cosine(one, other) for n, one in enumerate(vectors) for other in vectors[n:]]
        return sum(cosines) / len(cosines)


def _scaled(values: dict[int, float]) -> dict[int, float]:
    low, high = min(values.values()), max(values.values())
    return {key: (value - low) / (high - low) if high > low else 1 for key, value in values.items()}


def _mean(weights: Counter, values: dict) -> float:
    return sum(weight * values.get(key, 0) for key, weight in weights.items()) / weights.total()


def _cosine(one: Counter[str], other: Counter[str]) -> float:
    product = sum(count * other[term] for term, count in one.items())
    return product and product / hypot(*one.values()) / hypot(*other.values())

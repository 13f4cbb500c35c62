"""A trained link classifier as plain numbers, which NumPy alone can apply."""

import json
from dataclasses import asdict, dataclass
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from detection.arrays import Floats

SHIPPED = files(__package__) / "model.json"

Tree: TypeAlias = float | list[Any]  # a leaf's log-odds, or [feature, threshold, at or below, above]


class ModelError(ValueError):
    """The text is no link classifier, or is one for other features."""


@dataclass(frozen=True)
class Model:
    """The log-odds of a topic-to-subtopic link are `bias + linear·x + square·x²` plus a leaf of every tree.

    That one form holds logistic regression, Gaussian naive Bayes, a decision tree and boosted trees.
    """

    classifier: str
    features: list[str]
    bias: float = 0.0
    linear: list[float] | None = None
    square: list[float] | None = None
    trees: list[Tree] | None = None

    def log_odds(self, links: pl.DataFrame) -> Floats:
        if unknown := [name for name in self.features if name not in links.columns]:
            raise ModelError(f"The model needs link features that this version lacks: {', '.join(unknown)}.")
        columns = [links[name].to_numpy() for name in self.features]
        total = np.full(len(links), self.bias)
        for power, weights in enumerate((self.linear, self.square), 1):
            for weight, column in zip(weights or (), columns, strict=False):
                total += weight * column.astype(np.float64) ** power
        for tree in self.trees or ():
            leaves: list[float] = []
            reached = _descend(tree, columns, leaves)
            total += np.take(leaves, reached)
        return total

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":")).replace("]],[", "]],\n[") + "\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> "Model":
        try:
            model = cls(**json.loads(text))
            trial = model.log_odds(pl.DataFrame({name: [1.0] for name in model.features}))
        except (ValueError, TypeError, IndexError, OverflowError, RecursionError) as error:
            raise ModelError(f"Not a link classifier: {error}.") from error
        if not len(trial) or not np.isfinite(trial).all():
            raise ModelError("Not a link classifier: it needs features and finite weights.")
        return model


def _descend(tree: Tree, columns: list[NDArray[np.float32]], leaves: list[float]) -> NDArray[np.uint8] | np.uint8:
    """The leaf that each row reaches. Testing whole columns at every split is far quicker than following rows."""
    if not isinstance(tree, list):
        leaves.append(tree)
        return np.uint8(len(leaves) - 1)
    feature, threshold, low, high = tree
    below, above = _descend(low, columns, leaves), _descend(high, columns, leaves)
    return np.maximum(below, (columns[feature] > threshold) * above)  # leaves above have the higher numbers

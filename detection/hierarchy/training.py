"""Train a link classifier on sites whose pages declare their parents."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from detection.arrays import Flags, Floats
from detection.hierarchy.features import PAIR, PAPER, link_features
from detection.hierarchy.mockups.manual import manual_site
from detection.hierarchy.mockups.newsroom import news_site
from detection.hierarchy.model import Model, ModelError, Tree
from detection.hierarchy.pages import read_page
from detection.hierarchy.site import Site, join_pages

SHORTCUTS = 20  # kept for each page, the likeliest first: the rest teach nothing more
MOST_ROWS = 12_000  # of one site
MOCKUPS = {news_site: 8, manual_site: 3}  # as how many real sites each kind counts
DESIGNS = 25  # made-up sites for each real one that they count as


def examples(site: Site, most_rows: int = MOST_ROWS) -> pl.DataFrame:
    """The links into pages that their declared parent links to, with `parent` true on that one link.

    A page's links that declare its place are not among the features, so the classifier learns to do without them.
    """
    links = link_features(site)
    links = links.with_columns(parent=pl.col("source") == site.declared[links["target"].to_numpy()])
    rank = pl.col("listing").rank("ordinal", descending=True).over("target")
    links = links.filter(pl.col("parent").any().over("target"), pl.col("parent") | (rank <= SHORTCUTS))
    pages = links["target"].unique().sort()
    kept = pages.sample(fraction=min(1, most_rows / max(len(links), 1)), seed=0)
    return links.filter(pl.col("target").is_in(kept.implode()))


def mockup_examples() -> list[pl.DataFrame]:
    """A little of each of many made-up sites, in groups that each count as one site."""

    def sample(pages: dict[str, str]) -> pl.DataFrame:
        return examples(join_pages([read_page(*page) for page in pages.items()]), most_rows=250)

    return [
        pl.concat(sample(make(group * DESIGNS + design)) for design in range(DESIGNS))
        for make, groups in MOCKUPS.items()
        for group in range(groups)
    ]


def train(sites: Sequence[pl.DataFrame], classifier: str = "boosted") -> Model:
    """Fit one of `CLASSIFIERS` to the `examples` of some sites, each of which counts the same."""
    links = pl.concat([site.with_columns(weight=1 / pl.col("parent").sum()) for site in sites])
    if links["parent"].n_unique() < 2:
        raise ModelError("Nothing to learn from: the sites need pages that declare their parent, and shortcuts.")
    features = links.drop(*PAIR, "parent", "weight").columns if classifier == "boosted" else list(PAPER)
    weights = links["weight"].to_numpy()
    fitted = CLASSIFIERS[classifier](links[features].to_numpy(), links["parent"].to_numpy(), weights / weights.mean())
    return Model(classifier, features, **fitted)


def _boosted(values: Floats, parent: Flags, weights: Floats) -> dict[str, Any]:
    # Few features at each split, so that no tree leans on a cue that another site may lack.
    fitted = HistGradientBoostingClassifier(
        max_iter=200, max_leaf_nodes=16, max_features=0.15, l2_regularization=10, early_stopping=False, random_state=0
    ).fit(values, parent, weights)

    def branch(nodes: Any, number: int) -> Tree:
        node = nodes[number]
        if node["is_leaf"]:
            return round(float(node["value"]), 4)
        test = int(node["feature_idx"]), _threshold(node["num_threshold"])
        return [*test, branch(nodes, node["left"]), branch(nodes, node["right"])]

    # scikit-learn has no public view of these trees; a test checks that they predict what it does.
    return {"bias": fitted._baseline_prediction.item(), "trees": [branch(t.nodes, 0) for (t,) in fitted._predictors]}


def _decision_tree(values: Floats, parent: Flags, weights: Floats) -> dict[str, Any]:
    nodes = DecisionTreeClassifier(max_leaf_nodes=64, random_state=0).fit(values, parent, weights).tree_

    def branch(node: int) -> Tree:
        if nodes.children_left[node] < 0:
            shortcuts, parents = nodes.value[node, 0] * nodes.weighted_n_node_samples[node] + 1
            return float(np.log(parents / shortcuts))
        test = int(nodes.feature[node]), _threshold(nodes.threshold[node])
        return [*test, branch(nodes.children_left[node]), branch(nodes.children_right[node])]

    return {"trees": [branch(0)]}


def _naive_bayes(values: Floats, parent: Flags, weights: Floats) -> dict[str, Any]:
    fitted = GaussianNB(var_smoothing=1e-3).fit(values, parent, weights)
    means, variances = fitted.theta_, fitted.var_
    constants = np.log(fitted.class_prior_) - (means**2 / variances + np.log(variances)).sum(axis=1) / 2
    terms = {"bias": constants, "linear": means / variances, "square": -0.5 / variances}
    return {name: (by_class[1] - by_class[0]).tolist() for name, by_class in terms.items()}


def _logistic(values: Floats, parent: Flags, weights: Floats) -> dict[str, Any]:
    fitted = LogisticRegression(solver="newton-cholesky").fit(values.astype(np.float64), parent, weights)
    return {"bias": fitted.intercept_.item(), "linear": fitted.coef_[0].tolist()}


def _threshold(value: float) -> float:
    """In the shortest digits that keep it as a 32-bit float, which is what features are."""
    return float(str(np.float32(value)))


CLASSIFIERS: dict[str, Callable[[Floats, Flags, Floats], dict[str, Any]]] = {
    "boosted": _boosted,
    "tree": _decision_tree,
    "bayes": _naive_bayes,
    "logistic": _logistic,
}

"""From pages to their tree."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from detection.arrays import Floats, Ints
from detection.hierarchy.features import PAIR, link_features
from detection.hierarchy.model import Model
from detection.hierarchy.site import HOME, Site
from detection.hierarchy.trees import METHODS, NO_PARENT, Graph, breadth_first_tree

OVERRULED = 1e4  # added to links that contradict a page's breadcrumbs, so they serve only to break a loop
DOUBTFUL = 2.0  # a confidence of one in seven
TEASER = 1.5  # off the log-odds of the home page's links: it shows the latest of everything, so it loses close calls
UNLINKED = 100.0  # the weight of hanging a page under the home page when no link leads to it


@dataclass(frozen=True)
class Hierarchy:
    parents: Ints  # `NO_PARENT` for the home page and for pages that were left out
    confidence: Floats  # from 0 to 1, in each page's parent against the other pages that link to it


def build_hierarchy(site: Site, model: Model, method: str = "dmst") -> Hierarchy:
    """An edge weighs −log of the classifier's confidence. Breadth-first search, the baseline, sees only links."""
    if method == "bfs":
        edges = site.links.select(PAIR).unique().with_columns(weight=1.0)
    else:
        links = link_features(site)
        odds = model.log_odds(links) - TEASER * (links["source"] == HOME).to_numpy()
        edges = links.select(*PAIR, weight=np.logaddexp(0, -odds))
        edges = _overrule(_lift_lists(edges, links), site.declared)
    edges = _overrule(edges, np.where(site.first_page == np.arange(len(site.pages)), NO_PARENT, site.first_page))
    graph = Graph(len(site.pages), *(column.to_numpy() for column in edges.sort(PAIR)))
    parents = _span(graph, method)
    chances, chosen = np.exp(-graph.weights), parents[graph.targets] == graph.sources
    ours, everyone = (np.bincount(graph.targets, share, graph.nodes) for share in (chances * chosen, chances))
    return Hierarchy(parents, ours / np.maximum(everyone, 1e-300))


def _lift_lists(edges: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """A tag's page may be linked only from the articles that it lists. It belongs under the home page, not one of them.

    Such a page has no convincing link in, and itself lists most of the several pages that link to it.
    """
    listed = links.filter(pl.col("any_step") == 0, pl.col("repeat_share") < 0.5)
    back = listed.select(source="target", target="source", mutual=True)
    pages = (
        edges.join(back, PAIR, "left")
        .group_by("target")
        .agg(pl.col("weight").min(), pl.col("mutual").fill_null(False).mean(), cited=pl.len())
    )
    lists = pages.filter(pl.col("weight") > DOUBTFUL, pl.col("mutual") > 0.75, pl.col("cited") > 3)
    lifted = lists.select(source=pl.lit(HOME, pl.Int64), target="target", weight=pl.lit(DOUBTFUL))
    return pl.concat([lifted.filter(pl.col("target") != HOME), edges]).unique(PAIR, keep="first")


def _overrule(edges: pl.DataFrame, parents: Ints) -> pl.DataFrame:
    children = np.flatnonzero(parents != NO_PARENT)
    known = pl.DataFrame({"source": parents[children], "target": children, "weight": np.zeros(len(children))})
    others = edges.with_columns(pl.col("weight") + OVERRULED * pl.col("target").is_in(children.tolist()))
    return pl.concat([known, others]).unique(PAIR, keep="first")


def _span(graph: Graph, method: str) -> Ints:
    """A branch that no link leads to is left out, unless it holds pages that readers do reach.

    That keeps a section front which has dropped out of the menu while its articles are still linked.
    """
    unreached = breadth_first_tree(graph, HOME) == NO_PARENT
    unreached[HOME] = False
    strays = np.flatnonzero(unreached)
    joined = Graph(
        graph.nodes,
        np.append(graph.sources, np.full(len(strays), HOME)),
        np.append(graph.targets, strays),
        np.append(graph.weights, np.full(len(strays), UNLINKED)),
    )
    parents = METHODS[method](joined, HOME)
    branch = np.where(parents > HOME, parents, np.arange(graph.nodes))
    while (branch != branch[branch]).any():
        branch = branch[branch]
    return np.where(np.isin(branch, branch[~unreached]), parents, NO_PARENT)

"""The directed minimum spanning tree of 1,000 nodes, against networkx."""

import time

import networkx as nx
import numpy as np

from detection.arrays import Ints
from detection.hierarchy.trees import Graph, minimum_spanning_tree

NODES, EDGES = 1_000, 10_000
REPEATS = 20  # of ours, which is too quick to time once


def random_graph(nodes: int, edges: int, seed: int, weights: int = 10**6) -> Graph:
    """Random edges over a random tree, so that node 0 reaches every node. Few different `weights` make many ties."""
    rng = np.random.default_rng(seed)
    children = np.arange(1, nodes)
    pairs = np.r_[np.c_[rng.integers(0, children), children], rng.integers(0, nodes, (edges - len(children), 2))]
    sources, targets = np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0).T
    return Graph(nodes, sources, targets, rng.integers(0, weights, len(sources)).astype(float))


def weight_of(graph: Graph, parents: Ints) -> float:
    return float(graph.weights[parents[graph.targets] == graph.sources].sum())


def as_networkx(graph: Graph) -> nx.DiGraph:
    """Without the edges into node 0, which makes it the root."""
    edges = zip(graph.sources.tolist(), graph.targets.tolist(), graph.weights.tolist(), strict=True)
    return nx.DiGraph((source, target, {"weight": weight}) for source, target, weight in edges if target)


def main() -> None:
    for seed in range(3):
        graph = random_graph(NODES, EDGES, seed)
        theirs, started = as_networkx(graph), time.process_time()
        for _ in range(REPEATS):
            parents = minimum_spanning_tree(graph, 0)
        between = time.process_time()
        least = nx.minimum_spanning_arborescence(theirs).size("weight")
        ours, peer = (between - started) / REPEATS, time.process_time() - between
        print(
            f"{ours * 1000:.1f} ms against networkx's {peer:.1f} s: {peer / ours:,.0f} times faster;"
            f" weights {weight_of(graph, parents):,.0f} and {least:,.0f}"
        )


if __name__ == "__main__":
    main()

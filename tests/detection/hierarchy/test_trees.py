import networkx as nx
import numpy as np
import pytest

from benchmarks.spanning_tree import as_networkx, random_graph, weight_of
from detection.hierarchy.trees import (
    METHODS,
    NO_PARENT,
    Graph,
    breadth_first_tree,
    minimum_spanning_tree,
    shortest_path_tree,
)


def graph_of(nodes, *edges):
    sources, targets, weights = np.array(edges, float).reshape(-1, 3).T
    return Graph(nodes, sources.astype(int), targets.astype(int), weights)


def random_graphs():
    rng = np.random.default_rng(0)
    for seed in range(120):
        nodes = int(rng.integers(2, 25))
        yield random_graph(nodes, nodes * int(rng.integers(1, 7)), seed, weights=rng.choice([2, 10, 10**6]))


def tree_of(graph, parents):
    tree = as_networkx(graph).edge_subgraph((parent, node) for node, parent in enumerate(parents.tolist()) if node)
    assert nx.is_arborescence(tree)
    assert len(tree) == graph.nodes
    return tree


def test_the_spanning_tree_weighs_what_networkxs_does():
    for graph in random_graphs():
        parents = minimum_spanning_tree(graph, 0)
        least = nx.minimum_spanning_arborescence(as_networkx(graph)).size("weight")
        assert tree_of(graph, parents).size("weight") == weight_of(graph, parents) == least


@pytest.mark.parametrize(("method", "weight"), [(shortest_path_tree, "weight"), (breadth_first_tree, None)])
def test_each_node_is_as_near_the_root_as_it_can_be(method, weight):
    for graph in random_graphs():
        nearest = nx.shortest_path_length(as_networkx(graph), 0, weight=weight)
        assert nx.shortest_path_length(tree_of(graph, method(graph, 0)), 0, weight=weight) == nearest


def test_a_loop_within_a_loop_is_entered_where_that_costs_least():
    loops = (1, 2, 0), (2, 1, 0), (2, 3, 1), (3, 1, 1)
    assert minimum_spanning_tree(graph_of(4, *loops, (0, 1, 9), (0, 3, 5)), 0).tolist() == [NO_PARENT, 3, 1, 0]


def test_thousands_of_nested_loops_need_no_recursion():
    back, forth = ([(n + 1, n, 0) for n in range(1, 4999)], [(n, n + 1, 1) for n in range(4999)])
    assert minimum_spanning_tree(graph_of(5000, *back, *forth), 0).tolist() == list(range(-1, 4999))


@pytest.mark.parametrize("method", METHODS.values())
def test_what_the_root_cannot_reach_has_no_parent_and_is_none(method):
    graph = graph_of(5, (2, 1, 5), (3, 4, 1), (4, 3, 1), (4, 1, 0), (1, 2, 0))
    assert method(graph, 2).tolist() == [NO_PARENT, 2, NO_PARENT, NO_PARENT, NO_PARENT]
    assert method(graph_of(1), 0).tolist() == [NO_PARENT]

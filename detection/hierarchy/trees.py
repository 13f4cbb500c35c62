"""Three ways to choose a tree in a weighted directed graph.

Each gives every node's parent, and `NO_PARENT` for the root and for nodes that the root cannot reach.

>>> graph = Graph(3, np.array([0, 0, 1]), np.array([1, 2, 2]), np.array([2.0, 3.0, 2.0]))
>>> minimum_spanning_tree(graph, 0).tolist(), shortest_path_tree(graph, 0).tolist()
([-1, 0, 1], [-1, 0, 0])
"""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush, heapreplace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from detection.arrays import Floats, Ints

NO_PARENT = -1


@dataclass(frozen=True)
class Graph:
    """Nodes count from 0. There is at most one edge from one node to another, and no weight is negative."""

    nodes: int
    sources: Ints
    targets: Ints
    weights: Floats

    def matrix(self) -> csr_array:
        return csr_array((self.weights, (self.sources, self.targets)), shape=(self.nodes, self.nodes))


def breadth_first_tree(graph: Graph, root: int) -> Ints:
    """Fewest edges from the root to each node."""
    return np.maximum(breadth_first_order(graph.matrix(), root)[1], NO_PARENT).astype(np.int64)


def shortest_path_tree(graph: Graph, root: int) -> Ints:
    """Least weight from the root to each node."""
    _, parents = dijkstra(graph.matrix(), indices=root, return_predecessors=True)
    return np.maximum(parents, NO_PARENT).astype(np.int64)


def minimum_spanning_tree(graph: Graph, root: int) -> Ints:
    """Least weight in all: Edmonds' algorithm with Tarjan's heaps, in O(E log V + V log² V)."""
    reached = breadth_first_tree(graph, root) != NO_PARENT
    usable = np.flatnonzero(reached[graph.targets] & (reached[graph.sources] | (graph.sources == root)))
    order = usable[np.lexsort((graph.weights[usable], graph.targets[usable]))]
    groups = _Groups(graph.nodes, graph.sources[order], graph.targets[order], graph.weights[order])
    rooted = {root}
    for node in np.flatnonzero(reached).tolist():
        trail: dict[int, None] = {}  # an ordered set
        group = groups.find(node)
        while group not in rooted:
            if group in trail:
                cycle = [trail.popitem()[0]]
                while cycle[-1] != group:
                    cycle.append(trail.popitem()[0])
                group = groups.contract(cycle)
            trail[group] = None
            group = groups.enter(group)
        rooted.update(trail)
    return groups.expand()


class _Groups:
    """Nodes, and the cycles contracted from them, each with a heap of the edges that enter it.

    Edges come sorted by target and weight, so a heap needs only the cheapest unused edge of each member.
    """

    def __init__(self, nodes: int, sources: Ints, targets: Ints, weights: Floats) -> None:
        self.nodes = nodes
        self.sources, self.targets, self.weights = sources.tolist(), [*targets.tolist(), -1], weights.tolist()
        self.heaps: list[list[tuple[float, int]]] = [[] for _ in range(nodes)]
        for edge in np.flatnonzero(np.diff(targets, prepend=-1)).tolist():
            self.heaps[self.targets[edge]].append((self.weights[edge], edge))
        self.paid = [0.0] * nodes  # to subtract from every key of the group's heap
        self.leader = list(range(nodes))
        self.inside: dict[int, int] = {}
        self.entry: dict[int, int] = {}

    def find(self, group: int) -> int:
        leader = self.leader
        while leader[group] != group:
            leader[group] = leader[leader[group]]
            group = leader[group]
        return group

    def enter(self, group: int) -> int:
        """Take the cheapest edge into `group` from outside, and return the group that it comes from."""
        heap = self.heaps[group]
        while True:
            key, edge = heap[0]
            if self.targets[edge + 1] == self.targets[edge]:
                heapreplace(heap, (key + self.weights[edge + 1] - self.weights[edge], edge + 1))
            else:
                heappop(heap)
            if (origin := self.find(self.sources[edge])) != group:
                self.entry[group], self.paid[group] = edge, key
                return origin

    def contract(self, cycle: list[int]) -> int:
        group = len(self.leader)
        largest = max(cycle, key=lambda member: len(self.heaps[member]))
        heap, paid = self.heaps[largest], self.paid[largest]
        for member in cycle:
            self.leader[member] = self.inside[member] = group
            if member != largest:
                for key, edge in self.heaps[member]:
                    heappush(heap, (key - self.paid[member] + paid, edge))
        self.leader.append(group)
        self.heaps.append(heap)
        self.paid.append(paid)
        return group

    def expand(self) -> Ints:
        """Outermost first: the edge into a cycle displaces those of the groups that it passes through."""
        parents = np.full(self.nodes, NO_PARENT)
        displaced = set()
        for group in sorted(self.entry, reverse=True):
            if group not in displaced:
                member = self.targets[self.entry[group]]
                parents[member] = self.sources[self.entry[group]]
                while member != group:
                    displaced.add(member)
                    member = self.inside[member]
        return parents


METHODS: dict[str, Callable[[Graph, int], Ints]] = {
    "dmst": minimum_spanning_tree,
    "sps": shortest_path_tree,
    "bfs": breadth_first_tree,
}

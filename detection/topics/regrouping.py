"""Editors' merges and splits, laid over the grouping."""

import numpy as np

from detection.arrays import Flags, Ints, renumber
from detection.sparse import sum_by, unit_rows
from detection.stories.groups import Groups
from detection.topics.inputs import Options

CLEARLY = 1.5  # times more like the part that was split off than like the rest


def regroup(groups: Groups, ids: Ints, options: Options) -> tuple[Groups, Flags]:
    """The groups as editors want them, and which articles they placed themselves.

    A merge takes along all that is grouped with its articles. A split, which has the last word, takes along newer
    articles that are clearly more like its part than like the rest.
    """
    labels, placed = groups.labels.copy(), np.zeros(len(ids), bool)
    for joined in options.joined:
        named = np.isin(ids, joined)
        labels[np.isin(labels, labels[named])] = labels.max(initial=0) + 1
        placed |= named
    for parted in options.parted:
        named = np.isin(ids, parted)
        if named.any():
            labels[named | (_followers(groups, labels, named) & ~placed)] = labels.max() + 1
            placed |= named
    return (Groups(groups.evidence, renumber(labels)) if placed.any() else groups), placed


def _followers(groups: Groups, labels: Ints, named: Flags) -> Flags:
    rest = np.isin(labels, labels[named]) & ~named
    newer = rest & (groups.evidence.times > groups.evidence.times[named].max())
    sides = np.select([named, rest & ~newer], [0, 1], 2)
    if not (sides == 1).any():  # the part is the oldest of the group, so nothing tells what the editor left behind
        return np.zeros(len(labels), bool)
    likeness = (groups.vectors @ unit_rows(sum_by(sides, groups.vectors, 3)).T).toarray()
    return newer & (likeness[:, 0] > CLEARLY * likeness[:, 1])

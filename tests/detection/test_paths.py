import csv
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

from benchmarks.paths import plain_paths, read_walks
from detection.paths.forward import access_graph, forward_paths, page_traffic
from detection.paths.reducts import reduce_table
from detection.paths.visits import LONGEST_VISIT, NONE, Views, forward_steps
from tests.shared import shared


def steps_of(*visits, referrers=None, times=None):
    """Each visit is another reader's, and each letter a page. `-` is no referrer."""
    letters = "".join(visits)
    return forward_steps(
        Views(
            times=np.array(times or range(len(letters)), float),
            readers=np.repeat(np.arange(len(visits)), [len(visit) for visit in visits]),
            pages=np.array([ord(letter) - 65 for letter in letters], int),
            referrers=np.array([max(ord(letter) - 65, NONE) for letter in referrers or "-" * len(letters)], int),
        )
    )


def spelt(steps):
    paths = forward_paths(steps)
    return {"".join(chr(65 + page) for page in paths[k]): paths.visits[k] for k in range(len(paths))}


@pytest.mark.parametrize(
    ("visit", "referrers", "paths"),
    [
        ("ABACDC", None, "AB ACD"),
        ("ABCDCBEGHGWAOUOV", None, "ABCD ABEGH ABEGW AOU AOV"),
        ("AABBBC", None, "ABC"),
        ("A", None, "A"),
        ("ABAB", None, "AB"),
        ("ABCD", "-ABA", "ABC AD"),
        ("ABBC", "-AAB", "ABC"),
        ("ABCD", "-AAB", "ABD AC"),
        ("ABC", "-AZ", "ABC"),
        ("ABCDBE", "-ABAC-", "ABCE AD"),
    ],
)
def test_a_visit_is_cut_at_each_step_back(visit, referrers, paths):
    assert spelt(steps_of(visit, referrers=referrers)) == dict.fromkeys(paths.split(), 1)


def test_only_a_pause_over_half_an_hour_ends_a_visit():
    assert spelt(steps_of("ABCD", times=[0, 1800, 3601, 3601])) == {"AB": 1, "CD": 1}
    assert spelt(steps_of("AAAB", times=[0, 1500, 3000, 4500])) == {"AB": 1}


def test_a_path_counts_the_visits_that_have_it_whole():
    assert spelt(steps_of("AB", "ABC", "ABAC", "AB")) == {"AB": 3, "ABC": 1, "AC": 1}


def test_no_views_give_no_paths_and_an_empty_reduct():
    paths = forward_paths(steps_of(""))
    assert len(paths) == len(reduce_table(paths.table(0), paths.decisions()).reduct) == 0


def test_a_client_that_never_pauses_has_bounded_paths():
    count = 3 * LONGEST_VISIT
    steps = forward_steps(Views(np.arange(count, dtype=float), np.zeros(count), np.arange(count), np.full(count, NONE)))
    assert np.diff(forward_paths(steps).bounds).tolist() == [LONGEST_VISIT] * 3


def test_graph_and_traffic():
    steps = steps_of("ABACDC", "AB", "C")
    assert access_graph(steps, 4).toarray().tolist() == [[0, 2, 1, 0], [0] * 4, [0, 0, 0, 1], [0] * 4]
    traffic = page_traffic(steps, 4)
    assert traffic.visits.tolist() == [2, 2, 2, 1]
    assert traffic.entered.tolist() == [2, 0, 1, 0]
    assert traffic.read_on.tolist() == [2, 0, 1, 0]
    assert traffic.turned_back.tolist() == [0, 1, 0, 1]
    assert spelt(steps.within(steps.pages == 2)) == {"AB": 1, "ACD": 1, "C": 1}


def test_the_decision_is_whether_the_visit_read_on():
    paths = forward_paths(steps_of("ABAC", "ACAD"))
    assert {paths[k][1]: decision for k, decision in enumerate(paths.decisions())} == {1: 1, 2: -1, 3: 0}


def test_random_visits_match_the_plain_cut():
    rng = random.Random(0)
    visits = ["".join(rng.choices("ABCDE", k=rng.randint(1, 12))) for _ in range(500)]
    expected = Counter("".join(path) for visit in visits for path in set(plain_paths(visit)))
    assert spelt(steps_of(*visits)) == expected


def test_the_worked_decision_table():
    rows = ["10220", "01112", "20011", "11022", "10201", "22011", "21112", "01101"]
    table = np.array([[int(digit) for digit in row] for row in rows])
    found = reduce_table(csr_array(table[:, :4]), table[:, 4])
    assert found.reduct.tolist() in ([1, 3], [2, 3])
    assert found.core.tolist() == [3]


def all_reducts(table, decisions):
    def region(columns):
        keys = [tuple(row) for row in table[:, list(columns)]]
        return [len({d for other, d in zip(keys, decisions, strict=True) if other == key}) == 1 for key in keys]

    every = range(table.shape[1])
    enough = [set(c) for size in range(len(every) + 1) for c in combinations(every, size) if region(c) == region(every)]
    return [columns for columns in enough if not any(other < columns for other in enough)]


@pytest.mark.parametrize("values", [2, 3])
@pytest.mark.parametrize("decided", [False, True])
def test_reducts_and_core_match_brute_force(values, decided):
    rng = np.random.default_rng(values)
    for _ in range(100):
        table = rng.integers(0, values, (rng.integers(1, 10), rng.integers(1, 6)))
        decisions = rng.integers(0, 3, len(table)) if decided else None
        expected = all_reducts(table, decisions if decided else [tuple(row) for row in table])
        found = reduce_table(csr_array(table), decisions)
        assert set(found.reduct) in expected
        assert set(found.core) == set.intersection(*expected)


def test_the_reduct_of_real_walks_separates_all_and_has_nothing_spare():
    with shared("data/walks.csv").open(encoding="utf-8") as file:
        views = read_walks(csv.DictReader(file))
    paths = forward_paths(forward_steps(views))
    reduct = set(reduce_table(paths.table(views.pages.max() + 1)).reduct.tolist())
    whole = {frozenset(paths[k]) for k in range(len(paths))}
    reduced = {path & reduct for path in whole}
    assert len(reduced) == len(whole) > 9000
    assert {page for path in reduced for page in path if path - {page} in reduced} == reduct

"""The scorer's figures, through the command line at default settings. Name cases to run only those."""

import json
import os
import shlex
import sys
from collections.abc import Callable
from statistics import fmean
from typing import Any

from benchmarks import DATA
from benchmarks.quality.data import scorer
from benchmarks.rig.sites import MANAGE

MODEL = "Xenova/all-MiniLM-L6-v2"
HEADLINES = DATA / "stories-headlines.csv"


def traffic(method: str) -> None:
    for searches in (500, 10_000):
        runs = [scorer().traffic(HEADLINES, searches, seed, method) for seed in range(3)]
        known = {name: [run[name] for run in runs if run.get(name) is not None] for name in runs[0]}
        _show(f"traffic {method} {searches}", {name: round(fmean(xs), 3) for name, xs in known.items() if xs})


def launches(method: str) -> None:
    _show(f"launches {method}", scorer().launches(DATA / "launches-clicks.csv", DATA / "launches-events.csv", method))


def stories(model: str) -> None:
    os.environ["GROUNDSWELL_EMBEDDING_MODEL"] = model
    for path, thin in ((HEADLINES, False), (HEADLINES, True), (DATA / "stories-posts.csv", False)):
        _show(f"{path.stem}{' thin' * thin} {model}", scorer().stories(path, thin))
    del os.environ["GROUNDSWELL_EMBEDDING_MODEL"]


def _show(case: str, figures: dict[str, Any]) -> None:
    print(case, json.dumps(figures), flush=True)


CASES: dict[str, list[tuple[Callable[[str], None], str]]] = {
    "stories": [(stories, "")],
    "adaptive": [(launches, "adaptive"), (traffic, "adaptive")],
    "paper": [(launches, "paper"), (traffic, "paper")],
    "embeddings": [(stories, MODEL)],
}

if __name__ == "__main__":
    os.environ.setdefault("GROUNDSWELL", shlex.join(MANAGE))
    if unknown := set(sys.argv[1:]) - set(CASES):
        sys.exit(f"There is no case {min(unknown)!r}. Choose from: {', '.join(CASES)}.")
    for name in sys.argv[1:] or CASES:
        for score, option in CASES[name]:
            score(option)

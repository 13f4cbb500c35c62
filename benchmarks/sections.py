"""Pages given the right parent on sites that the classifier has not seen, with their breadcrumbs taken away."""

from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from detection.hierarchy.hierarchy import build_hierarchy
from detection.hierarchy.mockups.newsroom import news_site
from detection.hierarchy.model import SHIPPED, Model
from detection.hierarchy.pages import read_page
from detection.hierarchy.site import Site, join_pages
from detection.hierarchy.training import CLASSIFIERS, examples, mockup_examples, train
from detection.hierarchy.trees import NO_PARENT
from portal.navigation.sections.folder import read_folder

FIVE = {  # by Debian package, the folder under usr/share
    "python3.11-doc": "doc/python3.11/html",
    "postgresql-doc-15": "doc/postgresql-doc-15/html",
    "sphinx-doc": "doc/sphinx-doc/html",
    "python-celery-doc": "doc/python-celery-doc/html",
    "debian-handbook": "doc/debian-handbook/html/en-US",
}
UNSEEN = {  # which the shipped model was not trained on
    "python-django-doc": "doc/python-django-doc/html",
    "python-flask-doc": "doc/python-flask-doc/html",
    "libfftw3-doc": "doc/libfftw3-dev/html",
    "asymptote-doc": "doc/asymptote/html",
    "aptitude-doc-en": "doc/aptitude/html/en",
    "libglib2.0-doc": "gtk-doc/html/glib",
}
NEWS_SEEDS = range(1000, 1040)  # beyond those of training


def accuracy(site: Site, model: Model, method: str = "dmst") -> float:
    """Of the pages that declare a parent which links to them."""
    linked = site.links.filter(pl.col("source") == site.declared[site.links["target"].to_numpy()])
    scored = linked["target"].unique().to_numpy()
    parents = build_hierarchy(replace(site, declared=np.full(len(site.pages), NO_PARENT)), model, method).parents
    return float(np.mean(parents[scored] == site.declared[scored]))


def leave_one_out(sites: dict[str, Site], keep: Path | None) -> None:
    """The paper's table. Its classifiers learn from the other four sites, and ours also from the mock-ups."""
    known, mockups = {name: examples(site) for name, site in sites.items()}, mockup_examples()
    print(f"{'':15}", *sites, "mean")
    for classifier in CLASSIFIERS:
        extra = mockups if classifier == "boosted" else []
        models = {out: train([known[name] for name in sites if name != out] + extra, classifier) for out in sites}
        for method in ("dmst", "sps", "bfs") if extra else ("dmst", "sps"):
            scores = [accuracy(site, models[name], method) for name, site in sites.items()]
            print(f"{classifier:9} {method:5}", *(f"{score:.3f}" for score in (*scores, np.mean(scores))), flush=True)
        if keep and extra:
            for name, model in models.items():
                (keep / f"{name}.json").write_text(model.to_json(), "utf-8")


def shipped(root: Path) -> None:
    model = Model.from_json(SHIPPED.read_bytes())
    for name, folder in UNSEEN.items():
        print(f"{name:20} {accuracy(_read(root, folder), model):.3f}")
    news = (join_pages([read_page(*page) for page in news_site(seed).items()]) for seed in NEWS_SEEDS)
    scores = np.array([accuracy(site, model) for site in news])
    print(f"{len(scores)} new mock newsrooms: mean {scores.mean():.3f}, {(scores < 0.92).sum()} under 0.92")


def _read(root: Path, folder: str) -> Site:
    return join_pages(read_folder(root / "usr/share" / folder).pages)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.sections", description=__doc__)
    parser.add_argument("root", type=Path, help=f"where these are unpacked: {' '.join(FIVE | UNSEEN)}")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the models that each leave one site out")
    options = parser.parse_args()
    shipped(options.root)
    leave_one_out({name: _read(options.root, folder) for name, folder in FIVE.items()}, options.keep)


if __name__ == "__main__":
    main()

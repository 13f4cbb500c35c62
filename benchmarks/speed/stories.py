"""Stories against BERTopic's defaults. BERTOPIC_PYTHON names the Python of an environment that has BERTopic."""

import json
import os
import subprocess
from collections.abc import Iterator

import numpy as np

from benchmarks.columns import articles_of
from benchmarks.harness import Bench, Row, timed
from benchmarks.quality.data import read, scorer
from benchmarks.rig.servers import Missing
from detection.arrays import DAY
from detection.stories import find_stories

# A first fit on other text loads the model and compiles UMAP. Outliers are then reassigned, which helps its score.
_BERTOPIC = """
import json, sys, time
from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
others, titles = json.load(sys.stdin)
encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
BERTopic(embedding_model=encoder).fit(others * 2)
model, started = BERTopic(embedding_model=encoder), time.perf_counter()
topics = model.fit_transform(titles)[0]
seconds = time.perf_counter() - started
print(json.dumps([seconds, [int(topic) for topic in model.reduce_outliers(titles, topics)]]))
"""


def measure(bench: Bench) -> Iterator[Row]:
    if not (python := os.environ.get("BERTOPIC_PYTHON")):
        raise Missing("needs BERTOPIC_PYTHON, the Python of another environment with BERTopic installed")
    rows, others = read("stories-headlines.csv"), [row["title"] for row in read("stories-posts.csv")]
    titles, truth = [row["title"] for row in rows], [row["story"] for row in rows]
    articles = articles_of(titles, np.random.default_rng(0).uniform(0, DAY, len(rows)).tolist())
    find_stories(articles_of(others, [0] * len(others)), DAY)
    story_of: dict[int, int] = {}
    ours = timed(
        lambda: story_of.update((pk, n) for n, s in enumerate(find_stories(articles, DAY)) for pk in s.articles)
    )

    texts = json.dumps([others, titles])
    done = subprocess.run([python, "-c", _BERTOPIC], input=texts, stdout=subprocess.PIPE, text=True, check=True)
    theirs, topics = json.loads(done.stdout.splitlines()[-1])
    f1, their_f1 = (scorer().b_cubed(truth, guess)["f1"] for guess in ([story_of[n] for n in range(len(rows))], topics))
    note = f"F1 {f1:.2f}, against {their_f1:.2f} with its outliers reassigned"
    yield Row(
        f"Stories from {len(rows):,} headlines", "BERTopic's defaults", ours, theirs, 30, "s", note, f1 > their_f1
    )

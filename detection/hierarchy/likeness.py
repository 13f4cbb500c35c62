"""How alike the two ends of a link are, in content, name and address."""

from collections.abc import Sequence
from urllib.parse import urlsplit

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.hierarchy.pages import Page

TOKEN = r"\p{Han}|[\w&&[^\p{Han}_]]+"
NUMBERING = r"^(?:\p{L}+ )?((?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*)[. ]"  # Chapter 3, 3.2, B.1
BATCH = 20_000


def cosines(texts: pl.Series, left: Ints, right: Ints) -> Floats:
    """The tf-idf cosine of each pair of texts."""
    words = pl.DataFrame({"word": texts.str.to_lowercase().str.extract_all(TOKEN)}).with_row_index("text")
    weight = pl.col("len").log1p() * ((len(texts) + 1) / pl.len().over("word")).log()
    terms = (
        words.explode("word")
        .drop_nulls()
        .group_by("text", "word")
        .len()
        .select("text", term=pl.col("word").rank("dense"), weight=weight)
        .with_columns(pl.col("weight") / pl.col("weight").pow(2).sum().over("text").sqrt())
    )
    rows, columns, weights = (terms[name].to_numpy() for name in ("text", "term", "weight"))
    vectors = csr_array((weights, (rows, columns)), shape=(len(texts), len(terms) + 1))
    batches = (slice(start, start + BATCH) for start in range(0, len(left) + 1, BATCH))
    return np.concatenate([(vectors[left[batch]] * vectors[right[batch]]).sum(axis=1) for batch in batches])


def describe(pages: Sequence[Page]) -> pl.DataFrame:
    """A row for each page, with the parts of its names and address that links are compared by."""
    path, heading = pl.col("path"), pl.col("heading")
    return pl.DataFrame(
        {
            "path": [_path(page.url) for page in pages],
            "title": [page.title for page in pages],
            "heading": [page.heading or page.title for page in pages],
            "text": [page.text for page in pages],
        }
    ).with_columns(
        folder=path.str.replace(r"[^/]*$", ""),
        above=path.str.replace(r"([^/]*/)?[^/]*$", ""),
        stem=path.str.replace(r"(/index)?\.\w+$|/$", ""),
        entry=path.str.contains(r"/(index\.\w+)?$"),
        numbering=pl.coalesce(heading.str.extract(NUMBERING), pl.col("title").str.extract(NUMBERING)),
    )


def _path(url: str) -> str:
    """With the query as part of the file's name, since on some sites nothing else tells pages apart."""
    parts = urlsplit(url)
    return (parts.path or "/") + (f"?{parts.query.replace('/', '%2F')}" if parts.query else "")

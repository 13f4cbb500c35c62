"""An article's text as a vector."""

import numpy as np
from scipy.sparse import csr_array

from detection.sparse import unit_rows, with_values
from detection.text.counts import count_terms
from detection.topics.inputs import Articles


def text_vectors(articles: Articles, language: str) -> csr_array:
    texts = [f"{title} {title} {lead}" for title, lead in zip(articles.titles, articles.leads, strict=True)]
    counts = count_terms(texts, language).matrix
    rarity = np.log((len(texts) + 10) / np.bincount(counts.indices))
    return unit_rows(with_values(counts, np.log1p(counts.data) * rarity[counts.indices]))

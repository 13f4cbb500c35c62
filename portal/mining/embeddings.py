"""Articles' vectors from the admin's sentence model, each computed once."""

from dataclasses import replace
from hashlib import blake2b

import numpy as np
from django.conf import settings

from detection.topics.inputs import Articles
from portal.intake.bulk import among
from portal.mining.encoder import encode
from portal.mining.models import Embedding, Tuning

_STORED = np.dtype("<f2")
_AT_ONCE = 500  # are stored together, so a run that is killed loses little


def chosen_model() -> str:
    return Tuning.load().embedding_model or settings.EMBEDDING_MODEL


def with_embeddings(articles: Articles, most_new: int | None = None) -> Articles:
    """With `most_new`, only the newest that many of the missing vectors are computed. A later call does the rest."""
    if not (model := chosen_model()):
        return articles
    ids = articles.ids.tolist()
    texts = {row: f"{title}. {articles.leads[row]}".strip(". ") for row, title in enumerate(articles.titles) if title}
    digests = {row: _digest(model, text) for row, text in texts.items()}
    stored = Embedding.objects.filter(pk__in=among(ids)).values_list("pk", "digest", "vector")
    known = {(pk, digest): vector for pk, digest, vector in stored}
    missing = [row for row in texts if (ids[row], digests[row]) not in known]
    missing = sorted(missing, key=lambda row: -articles.published[row])[:most_new]
    for start in range(0, len(missing), _AT_ONCE):
        rows = sorted(missing[start : start + _AT_ONCE])
        vectors = encode(model, [texts[row] for row in rows]).astype(_STORED)
        made = [
            Embedding(pk=ids[row], digest=digests[row], vector=vector.tobytes())
            for row, vector in zip(rows, vectors, strict=True)
        ]
        Embedding.objects.bulk_create(
            made, update_conflicts=True, unique_fields=["article"], update_fields=["digest", "vector"]
        )
        known |= {(one.pk, one.digest): one.vector for one in made}
    found = {row: known[key] for row in texts if (key := (ids[row], digests[row])) in known}
    if not found:
        return articles
    vectors = np.frombuffer(b"".join(found.values()), _STORED).reshape(len(found), -1)
    embeddings = np.zeros((len(ids), vectors.shape[1]), np.float32)
    embeddings[list(found)] = vectors
    return replace(articles, embeddings=embeddings)


def _digest(model: str, text: str) -> int:
    return int.from_bytes(blake2b(f"{model}\n{text}".encode(), digest_size=8).digest(), signed=True)

"""Sentence embeddings on ONNX Runtime, from a model on the Hugging Face hub or in a folder."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_TOKENS = 128  # a headline and its opening say what an article is about, and time grows with the square
BATCH = 32
_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_POOLING = "1_Pooling/config.json"  # where Sentence Transformers records how tokens become one vector


class EncoderError(Exception):
    """The model cannot be used. The message tells an admin why."""


@dataclass(frozen=True)
class _Model:
    tokenizer: Any
    session: Any
    first_token: bool  # pools by its first token, not by the mean

    def embed(self, texts: list[str]) -> NDArray[np.float32]:
        encodings = self.tokenizer.encode_batch(texts)
        ids = np.zeros((len(texts), max(len(encoding.ids) for encoding in encodings)), np.int64)
        mask = np.zeros_like(ids)
        for row, encoding in enumerate(encodings):
            ids[row, : len(encoding.ids)], mask[row, : len(encoding.ids)] = encoding.ids, 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        tokens = self.session.run(None, {wanted.name: inputs[wanted.name] for wanted in self.session.get_inputs()})[0]
        if tokens.ndim == 2:  # the model has pooled them itself
            return tokens
        return tokens[:, 0] if self.first_token else (tokens * mask[:, :, None].astype(np.float32)).sum(axis=1)


def encode(model: str, texts: Sequence[str]) -> NDArray[np.float32]:
    """One row of length 1 for each text. A model is downloaded once, and stays loaded until another is asked for."""
    loaded = _load(model)
    if not texts:
        return np.zeros((0, loaded.embed(["width"]).shape[1]), np.float32)
    order = np.argsort([len(text) for text in texts], kind="stable")  # a batch is padded to its longest text
    batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    vectors = np.concatenate([loaded.embed([texts[n] for n in batch]) for batch in batches])[np.argsort(order)]
    return (vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)).astype(np.float32)


@lru_cache(maxsize=1)
def _load(model: str) -> _Model:
    try:
        import huggingface_hub  # noqa: PLC0415 - all three are an optional extra
        import onnxruntime  # noqa: PLC0415
        import tokenizers  # noqa: PLC0415
    except ImportError as error:
        raise EncoderError(
            "Embeddings need an extra that is not installed: pip install 'groundswell[embeddings]'"
        ) from error

    try:
        folder = Path(model).expanduser()
        if not folder.is_dir():
            files = ["tokenizer.json", _POOLING, *_WEIGHTS, *(f"{name}_data" for name in _WEIGHTS)]
            folder = Path(huggingface_hub.snapshot_download(model, allow_patterns=files))
        weights = next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)
        if weights is None or not (folder / "tokenizer.json").is_file():
            raise FileNotFoundError(f"it needs tokenizer.json and one of {' or '.join(_WEIGHTS)}")
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(MOST_TOKENS)
        session = onnxruntime.InferenceSession(weights, providers=["CPUExecutionProvider"])
        pooling = json.loads((folder / _POOLING).read_bytes()) if (folder / _POOLING).is_file() else {}
        loaded = _Model(tokenizer.compile(), session, bool(pooling.get("pooling_mode_cls_token")))
        loaded.embed(["A trial, so that a model of another kind fails here."])
    except Exception as error:  # the three libraries share no narrower base
        raise EncoderError(f"The embedding model {model!r} cannot be used: {error}") from error
    return loaded

"""Measurements that the docs quote: speed by `python -m benchmarks`, quality by `python -m benchmarks.NAME`."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"  # other people's data, beside the checkout
DATA = SHARED / "data"

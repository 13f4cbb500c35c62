"""What the speed benchmarks share: their data, their site, the shape of a result, and the report."""

from benchmarks.harness.bench import Bench, timed
from benchmarks.harness.rows import Row

__all__ = ["Bench", "Row", "timed"]

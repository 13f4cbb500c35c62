"""Measurements that the docs quote: speed by `python -m benchmarks`, quality by `python -m benchmarks.NAME`."""

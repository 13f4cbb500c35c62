"""Throwaway servers and whole running sites on 127.0.0.1, for benchmarks and tests alike."""

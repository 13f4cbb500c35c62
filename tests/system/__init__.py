"""Whole sites as real processes. Tests wait for what should happen, and never for a length of time."""

"""Fetching pages, on a schedule."""

"""Polling, on a schedule."""

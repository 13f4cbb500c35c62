"""Alerts and the morning digest."""

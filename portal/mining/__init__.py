"""Runs, topics and tuning: feeds `detection` and stores what it finds."""

"""Searches, clicks and who made them."""

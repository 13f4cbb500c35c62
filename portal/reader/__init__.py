"""Readers' pages: search, the click redirect and the tracker. Owns no models."""

"""Editors' pages. They read stored results and never mine. Owns no models."""

"""The REST API. Owns no models."""

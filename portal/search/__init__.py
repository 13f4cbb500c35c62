"""The search index: a disposable copy of the public articles."""

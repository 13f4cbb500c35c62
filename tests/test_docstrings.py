"""The examples in docstrings give what they say."""

import doctest
from importlib import import_module

import pytest

from benchmarks.rig.sites import CHECKOUT

MODULES = sorted(
    ".".join(path.relative_to(CHECKOUT).with_suffix("").parts)
    for package in ("detection", "portal", "benchmarks")
    for path in (CHECKOUT / package).rglob("*.py")
    if b"    >>> " in path.read_bytes() or b"\n>>> " in path.read_bytes()
)


@pytest.mark.parametrize("module", MODULES)
def test_examples(module):
    failed, attempted = doctest.testmod(import_module(module))
    assert attempted > failed == 0

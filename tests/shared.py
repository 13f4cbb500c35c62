"""Real data from other people lives beside the checkout, never in it."""

import pytest

from benchmarks import SHARED


def shared(name):
    """The path of `name` in the shared folder. Skips the test where it is absent."""
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs ../shared/{name}, which is not part of the project")
    return path

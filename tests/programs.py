import os

import pytest

from benchmarks.rig.servers import Missing, program


def need(*names):
    """The path of the first program installed. With none, the test is skipped; in CI, it fails."""
    try:
        return program(*names)
    except Missing as missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))

import io
import itertools
import json
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def write(tmp_path):
    """Saves text or bytes as a file."""
    numbers = itertools.count(1)

    def save(content):
        path = tmp_path / f"file{next(numbers)}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(write):
    """Runs `import_KIND` on a path or on content. Gives the JSON's keys, and `errors` and `refusal` as text."""

    def run(kind, content, *options):
        path = write(content) if isinstance(content, str | bytes) else content
        output, errors, refusal = io.StringIO(), io.StringIO(), ""
        try:
            call_command(f"import_{kind}", path, *options, "--json", stdout=output, stderr=errors)
        except CommandError as error:
            refusal = str(error)
        result = SimpleNamespace(added=0, updated=0, unchanged=0, rejected=0, dropped={})
        vars(result).update(json.loads(output.getvalue() or "{}"), errors=errors.getvalue(), refusal=refusal)
        result.counts = result.added, result.updated, result.unchanged, result.rejected
        return result

    return run

"""What a web process does each second to keep its host's index fresh."""

import subprocess
import sys
from pathlib import Path

from filelock import Timeout

from portal.articles.models import Article
from portal.search.writer import SMALL, catch_up, update_index, usable_state, writer_lock

_IMPORT_ROOT = Path(__file__).resolve().parents[2]


def follow() -> None:
    """Much work goes to another process, since in this one it would slow every request."""
    try:
        with writer_lock().acquire(blocking=False):
            state = usable_state()
            if state and not state.cursor.waiting()[SMALL:].exists() and catch_up(state):
                return
            if not Article.objects.all()[SMALL:].exists():
                update_index()
                return
    except Timeout:
        return
    command = [sys.executable, "-m", "django", "update_index", "--verbosity=0"]
    subprocess.run(command, cwd=_IMPORT_ROOT, stdin=subprocess.DEVNULL, check=True)

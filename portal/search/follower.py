"""What a web process does each second to keep its host's index fresh."""

import subprocess
import sys
from pathlib import Path

from filelock import Timeout

from portal.articles.models import Article
from portal.search.writer import SMALL, update_index, usable_state, writer_lock

_IMPORT_ROOT = Path(__file__).resolve().parents[2]


def follow() -> None:
    try:
        with writer_lock().acquire(blocking=False):
            state = usable_state()
            work = (state.cursor.waiting() if state else Article.objects.all())[: SMALL + 1].count()
            if work <= SMALL:
                if work or not state:
                    update_index()
                return
    except Timeout:
        return
    command = [sys.executable, "-m", "django", "update_index", "--verbosity=0"]
    subprocess.run(command, cwd=_IMPORT_ROOT, stdin=subprocess.DEVNULL, check=True)

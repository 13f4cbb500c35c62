"""What a web process does between requests, so that they need not."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import connection

from portal.activity.drops import save_tally
from portal.activity.rules import keep_rules
from portal.reader.choices import keep_choices
from portal.search.follower import follow
from portal.search.index import followed

log = logging.getLogger(__name__)

PAUSE = 1.0
_LONGEST_PAUSE = 15.0


def start() -> None:
    """The index has a thread of its own, since building it can take minutes."""
    followed.set()
    for chore in (follow, _keep_counting, keep_choices):
        threading.Thread(target=_repeat, args=[chore], name=chore.__name__, daemon=True).start()


def _keep_counting() -> None:
    keep_rules()
    save_tally()


def _repeat(chore: Callable[[], None]) -> None:
    pause = PAUSE
    while True:
        try:
            chore()
            pause = PAUSE
        except Exception:
            if pause == PAUSE:
                log.exception("Upkeep failed and will be tried again")
            connection.close()
            pause = min(1.5 * pause, _LONGEST_PAUSE)
        time.sleep(pause)

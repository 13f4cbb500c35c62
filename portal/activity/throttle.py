"""A limit on what each client may do in a minute. It lives in the process, so it needs neither Redis nor a write."""

import time
from collections import Counter
from collections.abc import Hashable


class Throttle:
    def __init__(self) -> None:
        self._minute, self._counts = 0.0, Counter[Hashable]()

    def allows(self, client: Hashable, limit: int) -> bool:
        """Count one more act. A limit of 0 is none."""
        now = time.monotonic()
        if now >= self._minute + 60:
            self.reset(now)
        self._counts[client] += 1
        return not limit or self._counts[client] <= limit

    def reset(self, now: float = 0) -> None:
        self._minute, self._counts = now, Counter()


throttle = Throttle()

"""Child processes that never outlive their parent, and a loop that keeps them running."""

import logging
import signal
import subprocess
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

logger = logging.getLogger(__name__)

# A shell beside the child waits on a pipe from us. When the pipe closes, as it does however we end, the shell kills
# the child's whole process group, and so the child's own children too.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null'
_LONGEST_PAUSE = 30


class Child(subprocess.Popen):
    def __init__(self, command: Sequence[str], **options: Any) -> None:
        tethered = ["/bin/sh", "-c", _TETHER, "sh", *command]
        super().__init__(tethered, stdin=subprocess.PIPE, start_new_session=True, **options)

    def cut(self) -> None:
        """Kill it and all that it started, without warning."""
        assert self.stdin
        self.stdin.close()
        self.wait()


def stop(children: Collection[Child], grace: float = 5, how: signal.Signals = signal.SIGTERM) -> None:
    """Ask them to finish, and kill whatever is left after `grace` seconds."""
    deadline = time.monotonic() + grace
    for child in children:
        child.send_signal(how)
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(deadline - time.monotonic())
        child.cut()


class _Service:
    """A command that is started again when it ends, after a pause that grows while it keeps failing."""

    def __init__(self, name: str, command: Sequence[str]) -> None:
        self.name, self.command = name, command
        self.pause = 0.0
        self._start()

    def _start(self) -> None:
        self.child = Child(self.command, stdout=subprocess.DEVNULL)  # only banners: logs go to standard error
        self.started = time.monotonic()
        self.due: float | None = None

    def tend(self) -> None:
        now = time.monotonic()
        if self.due is None and self.child.poll() is not None:
            self.child.cut()
            self.pause = min(2 * self.pause + 0.5, _LONGEST_PAUSE) if now - self.started < _LONGEST_PAUSE else 0.5
            self.due = now + self.pause
            logger.warning("The %s process ended with status %d. Starting it again.", self.name, self.child.returncode)
        elif self.due is not None and now >= self.due:
            self._start()


def supervise(commands: Mapping[str, Sequence[str]], tick: Callable[[], None] = lambda: None) -> None:
    """Keep each named command running, and call `tick` five times a second, until we are told to stop."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores it
            signal.signal(number, lambda received, frame: signals.append(received))
    services = [_Service(name, command) for name, command in commands.items()]
    try:
        while not signals:
            for service in services:
                service.tend()
            tick()
            time.sleep(0.2)
    finally:
        stop([service.child for service in services])

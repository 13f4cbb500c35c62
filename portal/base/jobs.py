"""The Celery application. Each package declares its jobs in its `tasks` module."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)

TOPICS_QUEUE = "topics"  # has workers of its own, so that a crawl or an import never delays the topics
BACKGROUND_QUEUE = "background"
QUEUES = (TOPICS_QUEUE, BACKGROUND_QUEUE)


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        options = {"socket_connect_timeout": 1, "socket_timeout": 5, "socket_keepalive": True}
        return {"broker_url": settings.REDIS_URL, "broker_transport_options": options}
    folder = settings.DATA_DIR / "jobs"
    folder.mkdir(exist_ok=True)
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport": "portal.base.spool:Transport",
        "broker_transport_options": {"data_folder_in": str(folder), "data_folder_out": str(folder)},
    }


_routes: dict[str, dict[str, str]] = {}
app = Celery("groundswell")
app.conf.update(
    **_broker(),
    beat_schedule={},
    beat_scheduler="celery.beat:Scheduler",  # keeps no file: every job is due when beat starts
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue=BACKGROUND_QUEUE,
    task_ignore_result=True,
    task_routes=lambda name, *args, **kwargs: _routes.get(name),
    worker_cancel_long_running_tasks_on_connection_loss=True,  # none is acknowledged late, so this only ends a warning
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=1,
)


def job(queue: str) -> Callable[[Callable[..., None]], Any]:
    """Make a function a task of `queue`. A plain `app.task` goes to the background queue."""

    def register(function: Callable[..., None]) -> Any:
        _routes[f"{function.__module__}.{function.__name__}"] = {"queue": queue}
        return app.task(function)

    return register


def periodic(seconds: float, queue: str = BACKGROUND_QUEUE) -> Callable[[Callable[[], None]], Any]:
    """Make a function a task that beat sends at its start and every `seconds`. One that waits too long is dropped."""

    def register(function: Callable[[], None]) -> Any:
        task = job(queue)(function)
        app.conf.beat_schedule[task.name] = {
            "task": task.name,
            "schedule": seconds,
            "options": {"expires": seconds},
            "last_run_at": datetime.fromtimestamp(0, UTC),
        }
        return task

    return register


def enqueue(task: Any, *args: Any) -> None:
    """Send `task` once the current transaction commits, so that the worker finds what it refers to.

    What was committed stands even if the broker is down, so work that must happen needs a periodic job as well.
    """

    def send() -> None:
        try:
            task.delay(*args)
        except (OperationalError, OSError):
            log.exception("The job %s could not be sent", task.name)

    transaction.on_commit(send)


def waiting(queue: str) -> int:
    """How many jobs no worker has taken yet. Raises `OperationalError` while the broker is down."""
    with app.connection_for_read() as broker:
        return broker.ensure_connection(max_retries=0).default_channel.queue_declare(queue).message_count

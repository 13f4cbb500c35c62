"""The Celery application. Each package declares its jobs in its `tasks` module."""

from collections.abc import Callable
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import transaction

TOPICS_QUEUE = "topics"  # has workers of its own, so that a crawl or an import never delays the topics
BACKGROUND_QUEUE = "background"


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        return {"broker_url": settings.REDIS_URL}
    folder = settings.DATA_DIR / "jobs"
    folder.mkdir(exist_ok=True)
    folders = {"data_folder_in": str(folder), "data_folder_out": str(folder), "control_folder": str(folder / "control")}
    return {"broker_url": "filesystem://", "broker_transport_options": folders}


app = Celery("groundswell")
app.conf.update(
    **_broker(),
    beat_schedule={},
    task_default_queue=BACKGROUND_QUEUE,
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
)


def periodic(seconds: float, queue: str = BACKGROUND_QUEUE) -> Callable[[Callable[[], None]], Any]:
    """Make a function a task that beat sends every `seconds`. One that waited past its turn is dropped."""

    def register(function: Callable[[], None]) -> Any:
        task = app.task(queue=queue)(function)
        app.conf.beat_schedule[task.name] = {"task": task.name, "schedule": seconds, "options": {"expires": seconds}}
        return task

    return register


def enqueue(task: Any, *args: Any) -> None:
    """Send `task` once the current transaction commits, so that the worker finds what it refers to."""
    transaction.on_commit(lambda: task.delay(*args))

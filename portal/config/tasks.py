from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from portal.base.jobs import BACKGROUND_QUEUE, TOPICS_QUEUE, periodic
from portal.config.models import Pulse


@periodic(30, TOPICS_QUEUE)
def topics_pulse() -> None:
    _pulse(TOPICS_QUEUE)


@periodic(30, BACKGROUND_QUEUE)
def background_pulse() -> None:
    _pulse(BACKGROUND_QUEUE)


@periodic(86_400)
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


def _pulse(queue: str) -> None:
    Pulse.objects.update_or_create(queue=queue, defaults={"time": timezone.now()})

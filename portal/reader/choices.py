"""What a reader can narrow a search by, and what editors pinned. A web process keeps a copy, a second old at most."""

from dataclasses import dataclass

from portal.articles.models import Event, Source
from portal.mining.models import Curation

_EVENTS = 100

Named = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Choices:
    events: Named
    sources: Named
    pinned: frozenset[str]  # the normalised queries that an article is pinned to

    @classmethod
    def read(cls) -> "Choices":
        feeds = Source.objects.filter(monitor_only=False, kind=Source.Kind.FEED)
        events = Event.objects.values_list("pk", "name")[:_EVENTS]
        pins = Curation.objects.in_force().filter(kind=Curation.Kind.PIN_TO_QUERY).values_list("text", flat=True)
        return cls(tuple(events), tuple(feeds.values_list("pk", "name")), frozenset(pins))


_kept: Choices | None = None


def keep_choices() -> None:
    """Read them again. Whoever calls this once must go on calling it."""
    global _kept
    _kept = Choices.read()


def current_choices() -> Choices:
    return _kept or Choices.read()

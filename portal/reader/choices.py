"""What readers' pages offer beside results. A web process keeps a copy, which it renews each second."""

from dataclasses import dataclass, field

from portal.articles.models import Event, Source
from portal.mining.models import Curation
from portal.mining.public import PublicTopic, trending

_EVENTS = 100

Named = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Choices:
    events: Named
    sources: Named
    pinned: frozenset[str]  # the normalised queries that an article is pinned to
    _trending: dict[int, list[PublicTopic]] = field(default_factory=dict, compare=False)

    @classmethod
    def read(cls) -> "Choices":
        feeds = Source.objects.filter(monitor_only=False, kind=Source.Kind.FEED)
        events = Event.objects.values_list("pk", "name")[:_EVENTS]
        pins = Curation.objects.in_force().filter(kind=Curation.Kind.PIN_TO_QUERY).values_list("text", flat=True)
        return cls(tuple(events), tuple(feeds.values_list("pk", "name")), frozenset(pins))

    def trending(self, top: int) -> list[PublicTopic]:
        if top not in self._trending:
            self._trending[top] = trending(top)
        return self._trending[top]


_kept: Choices | None = None


def keep_choices() -> None:
    """Read them again. Whoever calls this once must go on calling it."""
    global _kept
    _kept = Choices.read()


def current_choices() -> Choices:
    return _kept or Choices.read()

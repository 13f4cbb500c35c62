"""New sources, from an address or a list of feeds."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from django.db import transaction

from detection.text.analyser import tidy
from portal.activity.channels import Channels
from portal.articles.addresses import host_of, url_key
from portal.articles.models import Source
from portal.base.models import Site
from portal.intake.feeds.opml import Outline
from portal.intake.fetcher import Fetcher, FetchError
from portal.intake.mastodon import timeline_address

_LONGEST_NAME = 120  # leaves room for a host and a number


class Sources:
    """The stored sources, by name and by address, so that none is added twice."""

    def __init__(self) -> None:
        self._by_name: dict[str, Source] = {}
        self._by_key: dict[str, Source] = {}
        for source in Source.objects.all():
            self._note(source)

    def at(self, *addresses: str) -> Source | None:
        return next((self._by_key[key] for key in map(url_key, addresses) if key in self._by_key), None)

    def add(self, name: str, address: str, **settings: Any) -> Source:
        """A source of that name that has no address, such as one that an import made, is given this one."""
        for candidate in _names(tidy(name)[:_LONGEST_NAME], host_of(address)[:60]):
            source = self._by_name.get(candidate.casefold()) or Source(name=candidate)
            if not source.address:
                break
        source.address = address
        for setting, value in settings.items():
            setattr(source, setting, value)
        source.save()
        self._note(source)
        return source

    def _note(self, source: Source) -> None:
        self._by_name[source.name.casefold()] = source
        for address in (source.address, source.memory.get("feed", "")):
            with suppress(ValueError):
                self._by_key[url_key(address)] = source


def kind_at(address: str, fetcher: Fetcher) -> Source.Kind:
    """A blog's tag page has the same shape of address as a Mastodon hashtag, but no API behind it."""
    with suppress(ValueError, FetchError):
        if ".rss" not in address and fetcher.get(timeline_address(address)).media_type == "application/json":
            return Source.Kind.MASTODON
    return Source.Kind.FEED


def _names(name: str, host: str) -> Iterator[str]:
    yield name or host
    if name:
        yield f"{name} ({host})"
    yield from (f"{name or host} {number}" for number in count(2))


@dataclass
class Listed:
    """What became of the feeds of a list."""

    added: list[Source] = field(default_factory=list)
    known: int = 0
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        monitored = sum(source.monitor_only for source in self.added)
        return (
            f"{len(self.added):,} sources added, {monitored:,} of them monitor-only; {self.known:,} known already, "
            f"{len(self.faults):,} rejected.{''.join(f' {fault}' for fault in self.faults[:5])}"
        )


@transaction.atomic
def add_listed(outlines: Iterable[Outline], **settings: Any) -> Listed:
    """Such a list is mostly of other people's feeds, so those off the site's own hosts are monitor-only by default."""
    sources, listed, is_own = Sources(), Listed(), Channels(Site.load()).is_own
    for name, address in outlines:
        try:
            known = sources.at(address)
        except ValueError as error:
            listed.faults.append(f"{name or address[:100]}: {error}.")
            continue
        if known:
            listed.known += 1
        else:
            whose = {"ours": is_own(address), "monitor_only": not is_own(address)}
            listed.added.append(sources.add(name, address, **whose | settings))
    return listed

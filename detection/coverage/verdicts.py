"""Reader demand against our coverage and others': what a newsroom should act on. The rules are ours."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

THIN, HEAVY = 2, 3  # our articles: at most, and at least
HUNGRY, IGNORED = 2.0, 0.25  # readers an article, against the site's mean
CONSENSUS = 2  # other sources
ENOUGH_READERS = 10  # a story is unread only if it could expect this many


class Verdict(StrEnum):
    THIN = "thin"  # wanted and thinly covered
    MISSED = "missed"  # covered by others and not by us
    UNREAD = "unread"  # heavily covered and unread


@dataclass
class Balance:
    """Both sides of one subject."""

    readers: int = 0
    wanted: bool = False  # readers converge on it, or search for it in vain
    ours: int = 0  # articles
    exposed: int = 0  # those of ours from this window that have been out long enough to be read
    theirs: int = 0  # articles
    rivals: int = 0  # the sources of those


def judge(subjects: Sequence[Balance], rivals: int) -> list[Verdict | None]:
    """A verdict on each subject that is out of balance. `rivals` is how many other sources are followed at all."""
    covered = [subject for subject in subjects if subject.ours]
    usual = sum(subject.readers for subject in covered) / max(sum(subject.ours for subject in covered), 1)

    def verdict(subject: Balance) -> Verdict | None:
        if not subject.ours and subject.rivals >= (1 if subject.wanted or rivals < CONSENSUS else CONSENSUS):
            return Verdict.MISSED
        if subject.wanted and subject.ours <= THIN and subject.readers >= HUNGRY * usual * subject.ours:
            return Verdict.THIN
        expected = usual * subject.exposed
        if subject.exposed >= HEAVY and expected >= ENOUGH_READERS and subject.readers <= IGNORED * expected:
            return Verdict.UNREAD
        return None

    return [verdict(subject) for subject in subjects]

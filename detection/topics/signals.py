"""What each reason for a topic's place means to an editor. Light to import."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Meaning:
    label: str
    meaning: str
    kind: Literal["share", "count", "ratio"]  # a share runs from 0 to 1


def _(text: str) -> str:
    """Marks a text for `makemessages`. The pages translate it."""
    return text


SIGNALS = {
    "readers": Meaning(_("Readers"), _("Different people who read or searched for it in the window."), "count"),
    "usual": Meaning(_("Usual readers"), _("How many it would have had if this were an ordinary day for it."), "count"),
    "lift": Meaning(_("Lift"), _("Its readers as a multiple of the usual number."), "ratio"),
    "surprise": Meaning(
        _("Surprise"), _("How sure it is that the rise is more than its ordinary ups and downs."), "share"
    ),
    "momentum": Meaning(
        _("Momentum"), _("Its share of the audience lately, as a multiple of its share over the whole window."), "ratio"
    ),
    "searched": Meaning(_("Searched for"), _("The share of its readers who came looking for it."), "share"),
    "cohesion": Meaning(_("Cohesion"), _("How surely its articles belong to one story."), "share"),
    "burst": Meaning(_("Burst"), _("How tightly the seed's clicks bunch in time."), "share"),
    "concern": Meaning(_("Concern"), _("The seed's clicks, between the least and the most clicked article."), "share"),
    "degree": Meaning(
        _("Query variety"), _("How many different queries led to the seed, against other articles."), "share"
    ),
    "similarity": Meaning(_("Query similarity"), _("How alike the queries that led to the seed are."), "share"),
}

MISSES = {
    "few_readers": _("Too few different people have read it so far."),
    "robots": _("It was opened under a name that does more than a person does: a program's, or one that many share."),
    "one_network": _("Nearly all of its readers share one network, as a script's would."),
    "usual": _("It is being read about as much as it usually is."),
    "fading": _("It is being read less than it was."),
    "below_threshold": _("It is rising, but not surely enough to pass the seed threshold."),
    "low_score": _("Its seed score is under the seed threshold."),
}

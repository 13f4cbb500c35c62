"""How a topic's readers reached it, so that the newsroom's own push is not taken for demand."""

from dataclasses import dataclass

from portal.activity.models import Channel
from portal.mining.models import Finding

PUSHED = 0.5


@dataclass(frozen=True)
class Share:
    label: str
    readers: int
    share: float
    ours: bool


def channel_shares(finding: Finding) -> list[Share]:
    """Largest first. A reader who came two ways counts in both."""
    total = sum(finding.channels.values())
    counts = sorted(((readers, Channel(int(key))) for key, readers in finding.channels.items()), reverse=True)
    return [Share(str(way.label), readers, readers / total, way is Channel.CAMPAIGN) for readers, way in counts]


def pushed(finding: Finding) -> bool:
    """Whether most of its readers followed an alert, a newsletter or another campaign."""
    return any(share.ours and share.share >= PUSHED for share in channel_shares(finding))

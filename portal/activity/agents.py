"""Programs that fetch pages with nobody reading them."""

import re
from functools import cache, lru_cache

from crawlerdetect import CrawlerDetect

from portal.activity.models import Reason

LONGEST_AGENT = 500
_PREVIEWS = re.compile(
    r"facebookexternalhit|twitterbot|slackbot|slack-imgproxy|discordbot|telegrambot|linkedinbot|^whatsapp/"
    r"|skypeuripreview|microsoftpreview|\(mastodon/|^mastodon/|cardyb|embedly|iframely|redditbot",
    re.IGNORECASE,
)
_detector = cache(CrawlerDetect)


@lru_cache(maxsize=10_000)
def _judge(agent: str) -> Reason | None:
    if _PREVIEWS.search(agent):
        return Reason.PREVIEW
    return Reason.CRAWLER if _detector().is_crawler(agent) else None


def robot_reason(agent: str) -> Reason | None:
    """Why this user agent is not a reader, if it is not. A missing one gets the benefit of the doubt."""
    return _judge(agent[:LONGEST_AGENT])

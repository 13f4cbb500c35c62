"""The columns of each kind of import, and the names under which people's files have them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from portal.intake.report import Refusal

_URL = "url link permalink article_url page_url canonical_url clicked_url click_url result_url uri href 链接 网址"
_TIME = "time timestamp datetime system_time event_time click_time query_time created_at created ts time_utc 时间"


def _plain(name: str) -> str:
    """Letter case, spacing, punctuation and a remark in brackets do not tell names apart."""
    return re.sub(r"\(.*?\)|[\W_]", "", name[:200].casefold())


@dataclass(frozen=True)
class Columns:
    """`names` has each column's names, best first. A file needs one column of each group in `required`."""

    names: Mapping[str, str]
    required: tuple[tuple[str, ...], ...]
    time: str
    chosen: Mapping[str, str] = field(default_factory=dict)

    def choosing(self, chosen: Mapping[str, str]) -> Self:
        """These columns, with the user's own names for some."""
        if unknown := chosen.keys() - self.names.keys():
            raise Refusal(f"--column takes {', '.join(self.names)}, and not {min(unknown)}.")
        return replace(self, chosen=chosen)

    def find(self, header: Iterable[str]) -> dict[str, int]:
        """The place of each column that `header` has."""
        places: dict[str, int] = {}
        for place, name in enumerate(header):
            places.setdefault(_plain(name), place)
        found = {column: places.pop(_plain(name)) for column, name in self.chosen.items() if _plain(name) in places}
        for column, names in self.names.items():
            known = [places[name] for name in names.replace("_", "").split() if name in places]
            if known and column not in self.chosen:
                found[column] = known[0]
        return found

    def missing(self, found: Mapping[str, int]) -> list[tuple[str, ...]]:
        groups = [*((column,) for column in self.chosen), *self.required]
        return [group for group in groups if not found.keys() & group]

    def refusal(self, header: list[str]) -> Refusal:
        column = self.missing(self.find(header))[0][0]
        shown = ", ".join(repr(name[:30]) for name in header[:20])
        return Refusal(
            f'no column is called "{self.chosen.get(column, column)}". The header seems to be {shown}. '
            f"Add a header row, or name the column with --column {column}=NAME."
        )


ARTICLES = Columns(
    {
        "url": f"{_URL} web_url address loc",
        "title": "title headline article_title page_title post_title heading name 标题",
        "published": "published published_at date_published publication_date publish_date published_date pub_date "
        "publish_time published_time pub_time first_published post_date datetime timestamp created_at time 发布时间",
        "date": "date day 日期",
        "source": "source source_name publisher publication outlet site 来源",
        "text": "text body content article_body full_text body_text post_content description summary lead "
        "abstract excerpt 正文 内容",
        "keywords": "keywords tags keyword key_words 关键词",
        "section": "section category article_section desk rubric 栏目",
        "external_id": "external_id guid object_id",
    },
    required=(("url",), ("title",)),
    time="published",
)
CLICKS = Columns(
    {
        "time": _TIME,
        "date": "date day 日期",
        "user": "user username user_id reader reader_id uid anon_id user_pseudo_id 用户 用户名",
        "visitor": "visitor visitor_id client_id anonymous_id distinct_id cookie session_id session",
        "address": "ip ip_address client_ip remote_addr",
        "agent": "user_agent http_user_agent",
        "query": "query search_word search_term search_query user_query query_text search_terms search_keyword "
        "keyword keywords search term q 搜索词 查询词",
        "url": f"{_URL} page_location page page_path path article",
        "id": "event_id click_id id",
        "position": "position rank item_rank result_position click_position",
        "results": "results result_count results_count num_results total_results hits nb_hits",
        "referrer": "referrer referer page_referrer http_referer referrer_url",
        "channel": "channel",
    },
    required=(("time", "date"), ("user", "visitor", "address"), ("url", "query")),
    time="time",
)
POSTS = Columns(
    {
        "time": f"{_TIME} posted_at posted published published_at",
        "date": "date day 日期",
        "text": "text full_text content body message post tweet status 内容",
        "author": "author username screen_name handle account user author_id user_id 作者",
        "url": "url link permalink",
        "likes": "likes like_count likes_count favourites favorites favourites_count favorite_count",
        "reposts": "reposts repost_count reposts_count retweets retweet_count reblogs reblogs_count shares boosts",
        "comments": "comments comment_count comments_count replies reply_count replies_count",
        "followers": "followers follower_count followers_count",
    },
    required=(("time", "date"), ("text",)),
    time="time",
)

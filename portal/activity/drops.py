"""The tally of what was not counted, and what an admin can do about each reason."""

import threading
from collections import Counter

from django.db import Error, connection
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.activity.models import Drop, Reason

FIXES = {
    Reason.HEAD: _("Nothing to fix: link checkers ask whether a page exists without reading it."),
    Reason.PREFETCH: _("Nothing to fix: a browser loaded a link that nobody had clicked yet."),
    Reason.CRAWLER: _("Usually nothing to fix. When you test, use an ordinary browser, not curl or a headless one."),
    Reason.PREVIEW: _("Nothing to fix: a chat app or social network fetched a link to show its card."),
    Reason.STAFF: _("To try the site as a reader, use a private window."),
    Reason.STAFF_NETWORK: _("If these are readers, narrow “newsroom networks” in the site settings."),
    Reason.OPTED_OUT: _("The opt-out page lets a browser be counted again."),
    Reason.PRIVACY_SIGNAL: _("Nothing to fix: these browsers ask not to be measured."),
    Reason.FOREIGN_HOST: _("Add each host of your site to “own hosts” in the site settings."),
    Reason.UNKNOWN_ARTICLE: _("The article is withdrawn or was never imported. Check your sources."),
    Reason.MALFORMED: _("Paste the tag unchanged, and check any calls that your own scripts make to it."),
    Reason.THROTTLED: _("One client sent too much. If that client is your proxy, set GROUNDSWELL_PROXIES."),
    Reason.NOT_STORED: _("The database was down or its disk was full. Run “groundswell doctor”."),
    Reason.ASSET: _("Nothing to fix: only pages count as views."),
    Reason.ERROR: _("Nothing to fix: only pages that were served count as views."),
}

_ADD = (
    f"INSERT INTO {Drop._meta.db_table} (day, reason, count) VALUES (%s, %s, %s) "
    f"ON CONFLICT (day, reason) DO UPDATE SET count = {Drop._meta.db_table}.count + excluded.count"
)
_waiting: Counter[Reason] = Counter()
_counting = threading.Lock()


def tally_later(reason: Reason, count: int = 1) -> None:
    """Count without touching the database, when that is down or must be spared. `save_tally` catches up."""
    with _counting:
        _waiting[reason] += count


def save_tally() -> None:
    """Store what this process has counted. What cannot be stored waits for the next call."""
    today = timezone.localdate(timezone=timezone.get_default_timezone()).isoformat()
    for reason in list(_waiting):
        with _counting:
            count = _waiting.pop(reason, 0)
        try:
            with connection.cursor() as cursor:
                cursor.execute(_ADD, [today, reason.value, count])
        except Error:
            tally_later(reason, count)
            return


def tally(reason: Reason, count: int = 1) -> None:
    tally_later(reason, count)
    save_tally()

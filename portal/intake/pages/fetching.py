"""Which pages are fetched, and when."""

import logging
import time
from collections import defaultdict, deque
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta, tzinfo
from itertools import islice

from django.db.models import Q
from django.utils import timezone

from portal.activity.channels import Channels
from portal.activity.models import Channel, Click
from portal.articles.addresses import host_of
from portal.articles.models import Article, PageFetch, fetch_again
from portal.base.models.site import Site, entries
from portal.intake.bulk import among, writing
from portal.intake.checks import storable
from portal.intake.fetcher import Fetched, Fetcher, FetchError, Unavailable
from portal.intake.pages.learning import learn, set_kind
from portal.intake.pages.reading import Page, read_page

log = logging.getLogger(__name__)

TURN = 20  # seconds after which no further page is begun, and the worker is given back
HOSTS_AT_ONCE = 8
PAGES_A_HOST = 50  # in one turn
WAITING_READ = 2000
LARGEST_PAGE = 5 * 2**20
ATTEMPTS = 6
FIRST_RETRY = timedelta(minutes=2)
RECHECK = timedelta(days=1)


def queue_unknown() -> None:
    """Pages that look like sign-in, sign-out or search are not asked for, since asking may have effects."""
    site, on_host = Site.load(), Q(pk__in=[])
    for host in entries(site.hosts):
        on_host |= Q(url__icontains=host.removeprefix("www."))
    bare = Article.objects.filter(on_host, title="", fetch=None).exclude(kind=Article.Kind.OTHER)
    rows = bare.exclude(visibility=Article.Visibility.WITHDRAWN).order_by("-pk").values_list("pk", "url")
    is_own = Channels(site).is_own
    fetch_again(islice((pk for pk, url in rows.iterator() if is_own(url)), WAITING_READ))


def queue_opened(since: timedelta) -> None:
    """Once a day, ask whether a page that search or the trending box still sends readers to is gone."""
    now, is_own = timezone.now(), Channels(Site.load()).is_own
    sent = Click.objects.filter(time__gte=now - since, channel__in=[Channel.SITE_SEARCH, Channel.TRENDING])
    opened = Article.objects.public().filter(pk__in=sent.values("article"), stored__lt=now - RECHECK)
    unchecked = opened.filter(Q(fetch=None) | Q(fetch__due=None, fetch__checked__lt=now - RECHECK))
    rows = unchecked.values_list("pk", "url", "source__address")
    fetch_again(pk for pk, url, polled in rows if polled or is_own(url))


def fetch_due() -> None:
    """Hosts are asked side by side, each for one page at a time, so a slow one keeps no other waiting."""
    if not (waiting := _waiting()):
        return
    ends = time.monotonic() + TURN
    with Fetcher(TURN) as fetcher, ThreadPoolExecutor(HOSTS_AT_ONCE) as threads:
        running: dict[Future[Page | Fetched], tuple[str, int]] = {}
        idle = deque(waiting)
        while running or (idle and time.monotonic() < ends):
            while idle and len(running) < HOSTS_AT_ONCE and time.monotonic() < ends:
                host = idle.popleft()
                if article := _begin(waiting[host].popleft()):
                    zone = article.source.zone if article.source else timezone.get_default_timezone()
                    running[threads.submit(_visit, fetcher, article.url, zone)] = host, article.pk
                elif waiting[host]:
                    idle.append(host)
            for visit in wait(running, return_when=FIRST_COMPLETED).done:
                host, pk = running.pop(visit)
                _finish(pk, visit, waiting[host])
                if waiting[host]:
                    idle.append(host)


def _waiting() -> dict[str, deque[int]]:
    """By host, and the newest first: today's pages matter more than an imported archive's."""
    due = PageFetch.objects.filter(due__lte=timezone.now()).order_by("-pk").values_list("pk", "article__url")
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for pk, url in due[:WAITING_READ]:
        if len(pages := waiting[host_of(url)]) < PAGES_A_HOST:
            pages.append(pk)
    return waiting


def _begin(pk: int) -> Article | None:
    """The attempt counts as failed until it ends, so a page that kills its worker is not tried for ever."""
    now = timezone.now()
    fetch = PageFetch.objects.select_related("article__source").filter(pk=pk, due__lte=now).first()
    if not fetch:
        return None
    wanted = fetch.article.visibility != Article.Visibility.WITHDRAWN
    again = now + FIRST_RETRY * 4**fetch.failures if wanted and fetch.failures + 1 < ATTEMPTS else None
    PageFetch.objects.filter(pk=pk).update(due=again, failures=fetch.failures + wanted, checked=now)
    return fetch.article if wanted else None


def _visit(fetcher: Fetcher, url: str, zone: tzinfo) -> Page | Fetched:
    """The page, or the answer itself where it is gone or is no web page. Needs no database."""
    answer = fetcher.get(url, {"Accept": "text/html, */*;q=0.5"}, limit=LARGEST_PAGE)
    if answer.status == 410 or (answer.check().media_type and "html" not in answer.media_type):
        return answer
    if not host_of(answer.url):
        raise FetchError("It redirects to an address that cannot be stored.")
    return read_page(answer.text, answer.url, zone)


def _finish(pk: int, visit: Future[Page | Fetched], same_host: deque[int]) -> None:
    fetch = PageFetch.objects.filter(pk=pk)
    try:
        found = visit.result()
        with writing():
            fetch.update(due=None, failures=0, error="")
            if article := Article.objects.select_related("source").filter(pk=pk).first():
                _apply(article, found)
    except Unavailable as error:
        fetch.update(error=storable(str(error)))
        _pause(pk, timedelta(seconds=error.retry_after or 0))
        same_host.clear()
    except FetchError as error:
        fetch.update(due=None, error=storable(str(error)))
    except Exception as error:
        log.exception("Reading the page of article %d failed", pk)
        fetch.update(due=None, error=f"Groundswell itself failed with {type(error).__name__}. See the worker's log.")


def _pause(pk: int, asked: timedelta) -> None:
    """Put off all that waits for the host of this article."""
    until = timezone.now() + max(asked, FIRST_RETRY)
    for url in Article.objects.filter(pk=pk).values_list("url", flat=True):
        host = host_of(url)
        soon = PageFetch.objects.filter(due__lt=until, article__url__icontains=host.partition(":")[0])
        ids = [other for other, there in soon.values_list("pk", "article__url") if host_of(there) == host]
        PageFetch.objects.filter(pk__in=among([pk, *ids]), due__lt=until).update(due=until)


def _apply(article: Article, found: Page | Fetched) -> None:
    if isinstance(found, Page):
        learn(article, found, Channels(Site.load()).is_own)
    elif found.status == 410:
        Article.objects.filter(pk=article.pk).withdraw()
        PageFetch.objects.filter(pk=article.pk).update(error="It answered 410 Gone, so the article was withdrawn.")
    elif not article.title:
        set_kind(article, Article.Kind.OTHER)

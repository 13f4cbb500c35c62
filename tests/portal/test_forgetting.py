"""Words that must go are looked for everywhere: in every table, and on every page, table and API list."""

from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.apps import apps
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from portal.activity.people import Person
from portal.alerts.models import Alert, AlertSettings
from portal.alerts.raising import raise_alerts, raise_digest
from portal.api.reference import document
from portal.editor.menu import MENU
from portal.intake.clicks import save_clicks
from portal.mining import curation
from portal.mining.models import Curation, Run, Topic
from tests.portal.editor.pages import mine
from tests.portal.factories import harbour_fire

HOUR = timedelta(hours=1)
PAGES_OF_A_TOPIC = ["topics/{}", "topics/{}/edit", "trending/{}", "api/v1/topics/{}"]


def tables_with(word):
    return {model.__name__ for model in apps.get_models() if word in str(list(model.objects.values()))}


def test_an_erased_readers_words_are_in_no_table():
    now = timezone.now()
    (story, *_), _ = harbour_fire(now)
    searches = [{"user": f"reader{n}", "query": "kestrel academy", "results": 0} for n in range(12)]
    hers = [{"query": "kestrel academy zorblat", "results": 0}, {"query": "zorblat fire", "url": story.url}]
    save_clicks([{"time": now - HOUR, "user": "ines"} | row for row in searches + hers])
    mine(now)
    AlertSettings(digest_time="00:00").save()
    raise_alerts(run := Run.objects.on_show("topics"))
    raise_digest(run, now)
    assert tables_with("zorblat") >= {"Search", "Click", "Run", "Finding", "Alert"}
    announced = Alert.objects.count()

    Person.named("ines").erase()
    assert tables_with("zorblat") == tables_with("'ines'") == set()
    raise_alerts(Run.objects.on_show("topics"))
    assert Alert.objects.count() == announced


@pytest.fixture
def smeared(editor):
    """A smear is a query of the fire, the title of a topic with no headline, and assigned unmet demand."""
    now = timezone.now()
    (story, *_), _ = harbour_fire(now)
    rows = [
        {"query": "zorblat crook fire", "url": story.url},
        {"query": "zorblat crook", "url": "https://news.example/unknown"},
        {"query": "mayor zorblat the crook resigns", "results": 0},
    ]
    save_clicks([row | {"time": now - HOUR, "user": f"{n}-{i}"} for i, row in enumerate(rows) for n in range(25)])
    mine(now)
    curation.pin(editor, Topic.objects.get(title="zorblat crook"))
    curation.assign(editor, ["mayor zorblat the crook resigns"])


def addresses_with(word, client):
    topics = [f"/{page.format(pk)}/" for pk in Topic.objects.values_list("pk", flat=True) for page in PAGES_OF_A_TOPIC]
    menu = [f"/{name}/" for _question, entries in MENU for _label, name in entries]
    lists = [path for path, verbs in document()["paths"].items() if "get" in verbs and "{" not in path]
    waiting, found = ["/", "/trending/", *menu, *topics, *lists], set()
    for path in waiting:
        text = client.get(path).text
        if word in text:
            found.add(path)
        waiting += [urljoin(path, link.attrs["href"]) for link in LexborHTMLParser(text).css("a[href*='csv=']")]
    return found


def test_a_blocked_term_is_on_no_page_until_that_is_undone(smeared, editor, editor_client):
    shown = addresses_with("crook", editor_client)
    assert shown >= {"/desk/", "/topics/", "/unmet/", "/top/", "/curation/", "/topics/?csv=topics", "/api/v1/topics/"}
    assert not {path for path in shown if path == "/" or path.startswith("/trending/")}
    curation.block_term(editor, "Zorblat")
    assert addresses_with("crook", editor_client) == set()
    curation.undo(editor, Curation.objects.get(kind=Curation.Kind.BLOCK_TERM))
    assert addresses_with("crook", editor_client) == shown

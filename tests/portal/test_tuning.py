from datetime import timedelta

import pytest
from django.utils import timezone

from portal.mining import curation, marks
from portal.mining.models import Adjustment, Mark, Run, Topic, Tuning
from tests.portal.factories import NOON, article, clicks, harbour_fire, mine

PAGE = "/admin/mining/tuning/1/change/"
FORM = {"method": "adaptive", "window": "24h", "bucket": "1h", "interval": "1m"}
DAY = timedelta(days=1)


@pytest.fixture
def admin(admin_client):
    assert admin_client.get("/admin/mining/tuning/").url == PAGE
    return admin_client


def test_a_saved_tuning_applies_to_the_next_run(admin):
    admin.post(PAGE, FORM | {"seed_threshold": "0.9", "window": "6 hours", "bucket": "15m"})
    run = mine()
    assert (run.seed_threshold, run.window.seconds, run.bucket.seconds, run.overridden) == (0.9, 21_600, 900, False)
    assert 'value="15m"' in admin.get(PAGE).text


@pytest.mark.parametrize("button", ["_continue", "_preview"])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed_threshold": "1.5"}, "less than or equal to 1"),
        ({"window": "a while"}, "is not a duration"),
        ({"bucket": "2d"}, "length of the window"),
        ({"interval": "1s"}, "five seconds"),
    ],
)
def test_a_bad_tuning_is_refused(admin, change, message, button):
    assert message in admin.post(PAGE, FORM | change | {button: "1"}).text
    assert Tuning.load().bucket == timedelta(hours=1)


def test_the_preview_names_what_would_go_and_saves_nothing(admin):
    harbour_fire()
    clicks(article("Library <b>extends</b> opening hours"), "library hours", 6)
    strike = mine().findings.get(rank=2).confidence
    Run.objects.all().delete()
    page = admin.post(PAGE, FORM | {"seed_threshold": strike - 1e-7, "probability_threshold": "1", "_preview": "1"})
    topics, articles = page.context["parts"]
    assert (topics["kept"], topics["dropped"], articles["kept"], articles["dropped"]) == (2, 1, 2, 3)
    assert "Library &lt;b&gt;extends" in page.text
    assert Tuning.load().seed_threshold is None
    assert not Run.objects.exists()


def test_runs_are_listed_with_their_duration_and_error(admin):
    Run.objects.filter(pk=mine().pk).update(status="failed", error="MemoryError: too much", seconds=1.5)
    page = admin.get("/admin/mining/run/").text
    assert "MemoryError: too much" in page
    assert "1.50 s" in page


def test_a_mark_keeps_the_score_that_it_judged(editor):
    fire, _ = harbour_fire()
    finding = mine().findings.first()
    curation.mark(editor, finding.topic, False)
    curation.mark(editor, finding.topic, True)
    curation.mark(editor, finding.topic, True, fire[0].pk)
    assert list(Mark.objects.order_by("article").values_list("right", "score")) == [
        (True, finding.confidence),
        (True, 1),
    ]
    curation.mark(editor, finding.topic, None)
    assert Mark.objects.count() == 1


@pytest.fixture
def marked():
    """Editors find topics wrong below 0.9 and right above it."""
    for n in range(24):
        topic = Topic.objects.create(method="adaptive", first_seen=NOON, last_seen=NOON)
        Mark.objects.create(topic=topic, score=0.755 + n / 100, right=n >= 15)


def test_marks_give_precision_and_a_suggestion(admin, marked):
    Tuning(seed_threshold=0.75).save()
    seeds, supports = marks.evidence(Tuning.load())
    precision = {point.threshold: point.precision for point in seeds.points}
    assert (precision[0.75], precision[0.9], seeds.suggested, supports.suggested) == (9 / 24, 1, 0.9, None)
    assert "<strong>0.90</strong>" in admin.get(PAGE).text


def test_readjust_is_optional_bounded_logged_and_reversible(marked):
    now = timezone.now()
    Tuning(seed_threshold=0.75).save()
    marks.readjust(now)
    assert Tuning.load().seed_threshold == 0.75
    Tuning.objects.update(readjust=True)
    marks.readjust(now)
    marks.readjust(now)
    assert Tuning.load().seed_threshold == 0.8
    assert marks.reverse(Adjustment.objects.get(before=0.75, after=0.8), "admin")
    marks.readjust(now + 2 * DAY)
    assert Tuning.load().seed_threshold == 0.75

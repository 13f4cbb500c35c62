"""Compare, and Most read."""

import numpy as np
import pytest

from portal.activity.models import Channel, Click
from portal.mining import ranges
from tests.portal.editor.pages import AT_NOON, HOUR, read, table, texts
from tests.portal.factories import NOON, article, clicks

THAT_DAY = "first=2026-03-09&last=2026-03-09"


def test_topics_and_queries_share_one_axis(editor_client, news, fire, strike):
    clicks(news[0][0], "", 9, channel=Channel.TRENDING)
    rows = table(editor_client, f"/compare/?topic={strike.pk}&topic={fire.pk}&query=Docks++FIRE&span=24h&csv=compare")
    assert len(rows) == 24
    assert list(rows[-1].items())[2:] == [(strike.title, "20"), (fire.title, "60"), ("“Docks FIRE”", "10")]
    assert {cell for row in rows[:-1] for cell in list(row.values())[2:]} == {"0"}


def test_a_line_goes_on_after_the_last_run_that_found_its_topic(editor_client, news, fire):
    clicks(news[0][0], "", 7, NOON + HOUR)
    rows = table(editor_client, f"/compare/?topic={fire.pk}&at=2026-03-09T14:00Z&csv=compare")
    assert [row[fire.title] for row in rows[-3:]] == ["60", "0", "7"]


def test_a_chart_holds_five_and_one_spelling_of_each(editor_client, fire):
    page = read(editor_client, f"/compare/?topic={fire.pk}&" + "&".join(f"query={word}" for word in "aAbcde"))
    assert texts(page, "#compared tbody th") == [fire.title, "“A”", "“b”", "“c”", "“d”"]
    assert "holds five" in page.text()
    assert not page.css("#add-query")


@pytest.mark.parametrize(
    "path",
    [
        "/compare/?topic=x",
        "/compare/?topic=%00",
        "/compare/?topic=" + "9" * 30,
        "/compare/?span=2y",
        "/compare/?query=" + "a" * 501,
        "/top/?first=soon",
        "/top/?first=2026-03-09&last=2026-03-01",
        "/top/?first=2020-01-01&last=2026-01-01",
        "/top/?first=9999-12-31&last=9999-12-31",
        "/top/?source=0",
    ],
)
def test_a_choice_that_cannot_be_read_is_named(editor_client, news, path):
    assert len(read(editor_client, path).css(".notice.error")) == 1


def test_the_top_of_a_range(editor_client, news, fire, strike):
    def ranked(name, column, more=""):
        return [(row[column], row["readers"]) for row in table(editor_client, f"/top/?{THAT_DAY}&csv={name}&{more}")]

    assert ranked("topics", "title") == [(fire.title, "60"), (strike.title, "20")]
    assert ranked("articles", "url", "n=1") == [(news[0][0].url, "30")]
    assert ranked("queries", "query") == [("harbour fire", "50"), ("tram strike", "20"), ("docks fire", "10")]
    assert ranked("topics", "title", "section=Transport") == [(strike.title, "20")]
    assert texts(read(editor_client, f"/top/?{AT_NOON}"), "#top-topics li a") == [fire.title, strike.title]


def test_empty_days_lead_to_the_end_of_the_log(editor_client, news):
    link = read(editor_client, "/top/?first=2026-06-01&last=2026-06-07").css_first(".empty a")
    assert link.attributes["href"] == "?first=2026-03-03&last=2026-03-09"


def test_a_very_large_range_is_estimated_and_says_so_but_its_csv_is_exact(editor_client, monkeypatch):
    story, keys = article("Harbour fire"), np.random.default_rng(0).integers(-(2**63), 2**63, 3000).tolist()
    Click.objects.bulk_create(Click(article=story, reader=key, time=NOON) for key in keys)
    assert "estimated" not in read(editor_client, f"/top/?{THAT_DAY}").text()
    monkeypatch.setattr(ranges, "MOST_EXACT", 2999)
    page = read(editor_client, f"/top/?{THAT_DAY}")
    assert "estimated from one reader in 16" in page.text()
    assert int(texts(page, "#top-articles b")[0].replace(",", "")) == pytest.approx(3000, rel=0.2)
    assert table(editor_client, f"/top/?{THAT_DAY}&csv=articles")[0]["readers"] == "3000"

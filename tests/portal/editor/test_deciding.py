"""The flows themselves are in test_browser.py. These are the refusals and the record."""

import pytest

from portal.articles.models import Article
from portal.editor.deciding import ACTIONS
from portal.mining import curation
from portal.mining.models import Curation, Mark, Publishing, Topic
from tests.portal.editor.pages import decide, mine, read, table, texts
from tests.portal.factories import NOON, article, clicks
from tests.portal.factories import mine as mine_topics


@pytest.mark.parametrize("action", ACTIONS)
def test_only_an_editor_decides_and_only_by_post(reader_client, editor_client, action):
    assert reader_client.post(f"/decide/{action}/").status_code == 403
    assert editor_client.get(f"/decide/{action}/").status_code == 405


@pytest.mark.parametrize("value", ["", "\0", "9" * 600])
def test_what_cannot_be_read_is_refused_in_words(editor_client, fire, value):
    fields = ["others", "article", "articles", "decision", "queries", "text", "term", "search", "marked"]
    for action in ACTIONS:
        assert decide(editor_client, action, topic=value, **dict.fromkeys(fields, value)), action
    for action in ("rename", "merge", "split", "add", "remove"):
        assert decide(editor_client, action, topic=fire.pk, **dict.fromkeys(fields, value)), action
    assert not Curation.objects.exists()
    assert not Mark.objects.exists()


@pytest.mark.parametrize(
    ("referrer", "back"),
    [("http://testserver/desk/?section=City",) * 2, ("https://elsewhere.example/", "/curation/"), ("", "/curation/")],
)
def test_a_decision_leads_back_only_to_our_own_pages(editor_client, fire, referrer, back):
    assert editor_client.post(f"/decide/pin/?topic={fire.pk}", headers={"Referer": referrer}).url == back


def test_several_topics_are_merged_at_once_or_not_at_all(editor_client, fire, strike):
    clicks(article("Storm floods the promenade"), "promenade flood", 40)
    mine()
    others = [strike.pk, Topic.objects.get(title__contains="Storm").pk]
    assert decide(editor_client, "merge", topic=fire.pk, others=[*others, fire.pk]) == "Choose two different topics."
    assert not Curation.objects.exists()
    decide(editor_client, "merge", topic=fire.pk, others=others)
    assert [finding.readers for finding in mine_topics().findings.all()] == [120]


def test_unpinning_lifts_a_pin_that_came_with_a_merge(editor, editor_client, fire, strike):
    curation.pin(editor, strike)
    Topic.objects.filter(pk=strike.pk).update(merged_into=fire, merged_at=NOON)
    assert texts(read(editor_client, f"/topics/{fire.pk}/"), "#pin") == ["Unpin"]
    decide(editor_client, "unpin", topic=fire.pk)
    assert texts(read(editor_client, f"/topics/{fire.pk}/"), "#pin") == ["Pin"]


def test_the_record_says_who_did_and_undid_what(editor, admin_client, news, fire, strike):
    hidden = curation.hide(editor, strike)
    curation.rename(editor, fire, "=Docks")
    curation.pin_to_query(editor, "Fire", news[0][0])
    decide(admin_client, "undo", decision=hidden.pk)
    assert decide(admin_client, "undo", decision=hidden.pk) == "That has been undone already."
    rows = table(admin_client, "/curation/?csv=curation")
    assert [(row["kind"], row["by"], row["subject"], row["article"], row["undone_by"]) for row in rows] == [
        ("pin_to_query", "editor", "fire", news[0][0].url, ""),
        ("rename", "editor", fire.title, "", ""),
        ("hide", "editor", strike.title, "", "admin"),
    ]
    assert texts(read(admin_client, "/curation/?state=undone"), ".decisions b") == ["Hid"]
    assert texts(read(admin_client, "/curation/?state=force&kind=rename"), ".decisions b") == ["Renamed"]


def test_an_article_is_found_by_any_form_of_its_address_if_it_is_public(editor_client, fire):
    wanted = article("Ferry timetable changes", url="https://news.example/ferry")
    path = f"/topics/{fire.pk}/edit/?find=http://www.news.example/ferry/%3Futm_source=x"
    assert texts(read(editor_client, path), "#add li a") == [wanted.title]
    Article.objects.filter(pk=wanted.pk).withdraw()
    assert texts(read(editor_client, path), "#add .notice") == ["No public article matches that."]


def test_the_approvals_page_says_why_readers_do_not_see_a_topic(editor, editor_client, news, strike):
    clicks(article(""), "swing bridge", 30)
    mine()
    curation.hide(editor, strike)
    assert sorted(texts(read(editor_client, "/approvals/"), ".badge")) == ["Hidden", "Not public", "Public"]
    Publishing(needs_approval=True).save()
    assert "Waiting for approval" in texts(read(editor_client, "/approvals/"), ".badge")
    public_titles = {row["title"]: row["public_title"] for row in table(editor_client, "/approvals/?csv=approvals")}
    assert public_titles["swing bridge"] == ""

"""Each decision shows at once, lasts across runs, and can be undone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from portal.activity.models import Search
from portal.articles.models import Event, Source
from portal.intake.pages.merging import unite
from portal.mining import curation, ranges
from portal.mining.assignments import clear_met_assignments
from portal.mining.decisions import pinned_articles
from portal.mining.models import Curation
from portal.mining.reading import topics_of, unmet_of
from portal.mining.terms import term_finder
from tests.portal.factories import NOON, article, clicks, harbour_fire, mine

HOUR = timedelta(hours=1)


@pytest.fixture
def articles():
    return harbour_fire()


@pytest.fixture
def run(articles):
    return mine()


@pytest.fixture
def fire(run):
    return run.findings.get(rank=1).topic


@pytest.fixture
def strike(run):
    return run.findings.get(rank=2).topic


def ids(run):
    return [topic.id for topic in topics_of(run)]


def members(topic):
    return {support.article for support in topic.articles}


def test_rename(editor, run, fire):
    mined = topics_of(run)[0].title
    decision = curation.rename(editor, fire, " The  docks fire ")
    later = mine(NOON + HOUR)
    assert [topics_of(one)[0].title for one in (run, later)] == ["The docks fire"] * 2
    curation.undo(editor, decision)
    assert topics_of(later)[0].title == mined
    decision.refresh_from_db()
    assert (decision.by, decision.undone_by) == ("editor", "editor")
    with pytest.raises(curation.Refused, match="already"):
        curation.undo(editor, decision)


def test_a_pinned_topic_leads_even_when_it_no_longer_qualifies(editor, run, fire, strike):
    decision = curation.pin(editor, strike)
    assert curation.pin(editor, strike) == decision
    assert ids(run) == [strike.pk, fire.pk]
    later = mine(NOON + 72 * HOUR)
    assert ids(later) == [strike.pk]
    curation.undo(editor, decision)
    assert ids(later) == []


def test_a_hidden_topic_takes_no_place(editor, fire, strike):
    curation.hide(editor, fire)
    later = mine(NOON + HOUR)
    assert [topic.id for topic in topics_of(later, 1)] == [strike.pk]
    assert [topic.hidden for topic in topics_of(later, with_hidden=True)] == [True, False]


def test_a_merge_lasts_until_it_is_undone_and_both_ids_then_return(editor, articles, fire, strike):
    decision = curation.merge(editor, fire, strike)
    for minutes in (1, 2):
        (merged,) = topics_of(mine(NOON + minutes * HOUR / 60))
        assert (merged.id, members(merged), merged.finding.readers) == (fire.pk, {*articles[0], *articles[1]}, 80)
    strike.refresh_from_db()
    assert strike.successor() == fire
    curation.undo(editor, decision)
    assert ids(mine(NOON + HOUR / 20)) == [fire.pk, strike.pk]


def test_a_split_lasts_until_it_is_undone(editor, articles, fire, strike):
    *rest, docks = articles[0]
    decision = curation.split(editor, fire, [docks.pk])
    for minutes in (1, 2):
        topics = topics_of(mine(NOON + minutes * HOUR / 60))
        assert [members(topic) for topic in topics] == [set(rest), set(articles[1]), {docks}]
        assert [topic.id for topic in topics[:2]] == [fire.pk, strike.pk]
    curation.undo(editor, decision)
    assert ids(mine(NOON + HOUR / 20)) == [fire.pk, strike.pk]


def test_an_assignment_clears_when_an_article_of_ours_meets_it(editor):
    assignment, rival = curation.assign(editor, ["Kestrel Academy"]), Source.objects.create(name="Herald", ours=False)
    now = timezone.now()
    article("Kestrel Academy shuts", now, source=rival)
    article("Kestrel Academy opens", now - 900 * HOUR)
    article("Kestrels nest in the town hall", now)
    clear_met_assignments(timezone.now())
    assert assignment in Curation.objects.in_force()
    ours = article("Concrete closes Kestrel academy", now)
    clear_met_assignments(timezone.now())
    assignment.refresh_from_db()
    assert (bool(assignment.undone), assignment.articles) == (True, [ours.pk])


def test_adding_and_removing_articles(editor, articles, fire):
    seed, *rest = articles[0]
    extra = article("What is in a bonded warehouse?")
    curation.add_article(editor, fire, extra)
    removal = curation.remove_article(editor, fire, seed)
    later = mine(NOON + HOUR)
    shown = topics_of(later)[0]
    assert members(shown) == {*rest, extra}
    assert shown.seed.article in rest
    assert shown.title != seed.title
    curation.undo(editor, removal)
    assert topics_of(later)[0].seed.article == seed


def test_a_blocked_term_leaves_past_and_future_results(editor, articles):
    clicks(articles[0][0], "harbour fire SMEAR", 9)
    Search.objects.bulk_create(Search(time=NOON - HOUR, reader=-n, query="mayor smear", results=0) for n in range(30))
    past = mine()
    assert "SMEAR" in str(topics_of(past)[0].queries)
    assert unmet_of(past)
    decision = curation.block_term(editor, "Smear")
    assert "smear" not in str([topics_of(past)[0].queries, topics_of(past)[0].phrases]).lower()
    assert unmet_of(past) == []
    later = mine(NOON + HOUR)
    assert "smear" not in str([later.data, list(later.findings.values())]).lower()
    curation.undo(editor, decision)
    assert unmet_of(past)


def test_terms_match_whole_words_and_stay_text():
    found = term_finder(["rat", "地震", "c++", "cheap pills"])
    texts = ["ＲＡＴ race", "东京地震了", "c++ book", "cheap-pills", "tax rate", "ccc"]
    assert list(map(found, texts)) == [True, True, True, True, False, False]


def test_make_event(editor, fire, articles):
    decision = curation.make_event(editor, fire, "Harbour fire")
    assert (decision.event.name, decision.event.starts) == ("Harbour fire", articles[0][0].published)
    with pytest.raises(curation.Refused, match="already an event"):
        curation.make_event(editor, fire, "harbour FIRE")
    curation.undo(editor, decision)
    assert not Event.objects.exists()


def test_pin_to_query(editor, articles):
    decision = curation.pin_to_query(editor, "Road  Closures", articles[1][0])
    assert pinned_articles("road closures") == [articles[1][0].pk]
    curation.undo(editor, decision)
    assert pinned_articles("road closures") == []


def test_a_decision_about_a_copy_passes_to_its_article(editor):
    original, copy = (article("Harbour fire", url=f"https://news.example/fire{end}") for end in ("", "/amp"))
    curation.pin_to_query(editor, "fire", copy)
    unite(original, [original.url], [copy.url])
    assert pinned_articles("fire") == [original.pk]


def test_leaders_of_a_range_count_each_reader_once_a_day(editor, articles, fire, strike):
    regular = clicks(articles[1][0], "Tram Strike", 1)[0]
    for hours in (1, 24, 24 * 9):
        regular.pk, regular.time = None, NOON + hours * HOUR
        regular.save()
    found = ranges.leaders(NOON - 12 * HOUR, NOON + 300 * HOUR)
    assert [(topic, readers) for topic, _, readers in found.topics] == [(fire, 60), (strike, 23)]
    assert found.articles[0] == (articles[0][0], 30)
    assert found.queries == [("harbour fire", 50), ("tram strike", 23), ("docks fire", 10)]
    assert found.readers == 83
    assert ranges.leaders(NOON - 99 * HOUR, NOON - 98 * HOUR) == ranges.Leaders(0, [], [], [], thinning=1)


def test_query_series(articles):
    edges = [NOON - 2 * HOUR, NOON - HOUR, NOON]
    assert ranges.query_series(["Harbour Fire", "ferry"], edges) == [[0, 50], [0, 0]]

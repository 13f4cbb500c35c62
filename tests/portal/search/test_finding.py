from datetime import timedelta

import pytest
import Stemmer

from detection.text.languages import LANGUAGES
from portal.articles.models import Article
from portal.base.models import Site
from portal.search.finding import Asked, search
from portal.search.related import related
from portal.search.suggestions import suggest
from tests.portal.factories import NOON, article


def titles(query, **options):
    return [hit.title for hit in search(Asked(query, **options)).hits]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("地震", "日本东京发生地震"),
        ("京发", "日本东京发生地震"),
        ("震", "日本东京发生地震"),
        ("mh370 失联", "马航MH370失联"),
        ("地震", "東京で地震がありました"),
        ("zurich", "Zürich votes"),
        ("Zürich", "Zurich votes"),
        ("zurich", "Zu\u0308rich votes"),
        ("ｈａｒｂｏｕｒ  FIRE", "Harbour fires"),
        ("covid-19", "COVID 19 returns"),
        ("covid 19", "Covid-19 returns"),
        ("c++", "Why C++ endures"),
        ("the who", "The Who reunite"),
        ("mayor", "The mayor’s plan"),
        ("o'brien", "O’Brien resigns"),
        ("title:", "Title race tightens"),
        ('"unclosed', "An unclosed case"),
        ("AND", "Salt and pepper"),
        ("tram\0strike", "Tram strike"),
    ],
)
def test_found_as_typed(query, title):
    article(title)
    article("Vitamin C is no cure")
    results = search(Asked(query))
    assert ([hit.title for hit in results.hits], results.found) == ([title], 1)
    assert "<mark>" in results.hits[0].marked_title


def test_headlines_outweigh_text_and_keywords_are_searched():
    article("Council meets", text="It spoke of the harbour.")
    article("Harbour reopens", text="Ships are back.")
    article("Tides", keywords=["harbour"])
    found = titles("harbour")
    assert (found[0], len(found)) == ("Harbour reopens", 3)


def test_of_equal_matches_the_fresher_leads_but_age_does_not_bury_a_better_one():
    ids = [article("Tram strike", NOON - timedelta(days=days)).pk for days in (900, 0, 20, 300, 2)]
    assert [hit.id for hit in search(Asked("strike")).hits] == [ids[n] for n in (1, 4, 2, 3, 0)]
    article("Ferry capsizes", NOON - timedelta(days=400))
    article("Weather", NOON, text="A ferry was late, and a long day of rain followed.")
    assert titles("ferry") == ["Ferry capsizes", "Weather"]
    assert titles("ferry", newest=True) == ["Weather", "Ferry capsizes"]


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "«»"])
def test_a_phrase_keeps_its_order_and_its_small_words(marks):
    for title in ("Bank of England acts", "England bank fails", "Bank in England closes"):
        article(title)
    article("At the bank of", text="England")
    assert titles(f"{marks[0]}bank of england{marks[1]}") == ["Bank of England acts"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("harbuor fire", "harbour fire"),
        ("harbor", "harbour"),
        ("harbour fier", "harbour fire"),
        ("parlamant", "parliament"),
        ("harbour fare", "harbour fire"),
    ],
)
def test_did_you_mean(typed, meant):
    Site(language="english").save()
    article("Harbour fire halts parliament")
    article("Bus fare rises")
    results = search(Asked(typed))
    assert (results.correction, results.total, results.found) == (meant, 1, 0)


def test_another_number_is_no_correction_and_some_of_the_words_are_better_than_none():
    article("Flight MH370 is missing")
    assert search(Asked("mh371")).total == 0
    results = search(Asked("missing flight volcano"))
    assert (results.partial, results.total, results.found) == (True, 1, 0)


def test_the_lead_moves_to_the_readers_words_and_markup_stays_text():
    article("<script>Fire</script>", text="Opening words. " * 40 + "Then <b>fires</b> spread. " + "More. " * 80)
    (hit,) = search(Asked("fire")).hits
    assert hit.marked_title == "&lt;script&gt;<mark>Fire</mark>&lt;/script&gt;"
    assert hit.marked_lead.startswith("… Then &lt;b&gt;<mark>fires</mark>&lt;/b&gt; spread.")


@pytest.mark.parametrize(
    ("language", "title", "query"),
    [
        ("german", "Häuser am Hafen", "haus"),
        ("french", "Les chevaux s’échappent", "cheval"),
        ("french", "Débat sur l’immigration", "immigration"),
        ("french", "Les élections approchent", "election"),
        ("spanish", "Las elecciones llegan", "eleccion"),
        ("russian", "Пожары в порту", "пожар"),
        ("turkish", "İstanbul limanları", "istanbul limanlar"),
        ("hindi", "लड़कियों की जीत", "लड़की"),
        ("arabic", "الطلاب اليوم", "طلاب"),
    ],
)
def test_stemming_follows_the_sites_language(language, title, query):
    article(title)
    search(Asked(query))
    Site(language=language).save()
    assert search(Asked(query)).found == 1


def test_every_language_of_the_stemmer_can_be_searched():
    assert set(Stemmer.algorithms()) - set(LANGUAGES) <= {"porter", "dutch_porter"}
    article("Saltmere 2026")
    for language in LANGUAGES:
        Site(language=language).save()
        assert search(Asked("saltmere")).found == 1, language


def test_suggestions_come_from_articles_that_have_the_words_so_far():
    for title in (
        "Harbour fire spreads",
        "Harbour fire is out",
        "Harvest fails",
        "Film festival opens",
        "日本东京发生地震",
    ):
        article(title)
    assert suggest("har")[:2] == ["harbour", "harbour fire"]
    assert suggest("Harbour fi")[0] == "Harbour fire"
    assert not any("film" in one for one in suggest("harbour fi"))
    assert suggest("东")[0] == "东京"
    assert suggest("") == suggest("zzz") == []


def test_related_articles_share_telling_words():
    fire = article("Harbour fire closes the docks", text="Crews fought the blaze at the grain terminal.")
    article("Docks reopen after harbour fire", text="The grain terminal is lost.")
    article("Tram strike closes the line", text="Drivers want more pay.")
    assert [hit.title for hit in related(fire)] == ["Docks reopen after harbour fire"]


@pytest.mark.parametrize("visibility", ["withdrawn", "monitor"])
def test_what_is_not_public_shows_nowhere_even_while_the_index_lags(monkeypatch, visibility):
    fire, secret = article("Harbour fire"), article("Harbour fire embargoed")
    assert related(fire)
    monkeypatch.setattr("portal.search.index.update_index", lambda: None)
    Article.objects.filter(pk=secret.pk).update(visibility=visibility)
    assert (titles("harbour"), titles("fire", pinned=[secret.pk])) == (["Harbour fire"], ["Harbour fire"])
    assert (suggest("embar"), search(Asked("embargoad")).correction, related(fire)) == ([], "", [])

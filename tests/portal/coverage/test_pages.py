import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.articles.models import Article, Event, Post, Source
from portal.coverage.arrivals import place_arrivals
from portal.coverage.models import Story, StoryFinding, Theme
from tests.portal.coverage.newsroom import FIRE, chatter, hours, hungry_day, mine, posts, published, unmet
from tests.portal.editor.pages import read, table, texts
from tests.portal.factories import NOON, article

LISTS = ["/coverage/", "/stories/", "/themes/"]


@pytest.fixture
def day():
    articles = hungry_day()
    chatter()
    mine()
    return articles


def story(word):
    return f"/stories/{Story.objects.get(title__icontains=word, event=None).pk}/"


def theme(word):
    return f"/themes/{Theme.objects.get(title__icontains=word, event=None).pk}/"


def test_the_balance_names_what_to_act_on(day, editor_client):
    unmet({"ferry timetable": 12})
    page = read(editor_client, "/coverage/")
    thin, missed, unread = (" ".join(texts(page, f".verdict.{name} li")) for name in ("thin", "missed", "unread"))
    assert "80 readers for our one article" in thin
    assert "ferry timetable No source has it. 12 readers searched for it in vain" in thin
    assert "Carried by Post, Wire and 1 more" in missed
    assert "1 reader for our 3 articles" in unread
    assert texts(page, "tbody tr:first-child td") == ["80", "", "1", "3"]
    assert len(read(editor_client, "/coverage/?verdict=missed").css("tbody tr")) == 1
    (row,) = table(editor_client, "/coverage/?verdict=missed&csv=coverage")
    assert (row["verdict"], row["rivals"]) == ("missed", "Post; Wire; Courier")


def test_the_balance_says_when_it_lacks_rivals_or_readers(editor_client):
    published(FIRE[0])
    mine()
    page = read(editor_client, "/coverage/")
    assert "nobody to compare with" in page.css_first(".missed").text()
    assert "No reading is logged" in page.css_first(".unread").text()


def test_stories_are_listed_with_their_index(day, editor_client):
    page = read(editor_client, "/stories/")
    rows = table(editor_client, "/stories/?csv=stories")
    assert texts(page, ".stories .headline") == [row["title"] for row in rows]
    assert "4 sources1 of 4 oursfirst: Courier" in texts(page, ".stories .meta")[0]
    index = [int(step[rows[0]["title"]]) for step in table(editor_client, "/stories/?csv=index")]
    assert (next(filter(None, index)), index[-1]) == (100, int(rows[0]["index"]))
    assert table(editor_client, "/stories/?csv=terms")[0]["term"] == texts(page, ".bars bdi")[0]


def test_a_story_shows_who_published_first_and_who_followed(day, editor_client):
    page = read(editor_client, story("fire"))
    assert texts(page, ".race tbody th") == ["1 Courier", "2 Herald Ours", "3 Post", "4 Wire"]
    assert texts(page, ".race tbody td:nth-child(2)") == ["first", "+1 h", "+2 h", "+3 h"]
    assert "2nd1 h after Courier" in texts(page, ".figures dd")
    assert page.css_first(".band")
    assert page.css_first('a[href^="/topics/"]')
    assert [row["minutes_behind"] for row in table(editor_client, story("fire") + "?csv=sources")][:2] == ["0", "60"]
    assert table(editor_client, story("fire") + "?csv=index")[0]["index"] == "100"
    assert "we have not covered it" in read(editor_client, story("bridge")).text()


def test_a_guessed_date_wins_no_race(day, editor_client):
    Article.objects.filter(source__name="Courier").update(dated_by="import")
    page = read(editor_client, story("fire"))
    assert texts(page, ".race tbody td:nth-child(2)") == ["first", "+1 h", "+2 h", "no date"]
    Article.objects.update(dated_by="import")
    assert "our articles have no date" in read(editor_client, story("fire")).text()


def test_reprints_are_folded_and_all_count(day, editor_client):
    fire = day[0]
    StoryFinding.objects.filter(rank=1).update(reprints=[[each.pk, fire[0].pk] for each in fire[2:]])
    page = read(editor_client, story("fire"))
    assert texts(page, "#articles summary") == ["and 2 reprints"]
    assert (len(page.css("#articles ol > li")), len(page.css(".race tbody tr"))) == (2, 4)
    assert table(editor_client, story("fire") + "?csv=articles")[-1]["reprint_of"] == fire[0].url


def test_a_story_that_just_began_has_a_page(day, editor_client):
    published("Baby panda born at the zoo", ago=-0.1)
    place_arrivals(NOON + hours(1))
    assert read(editor_client, "/stories/").css_first(f'a[href="{story("panda")}"]')
    assert "No stored run has weighed" in read(editor_client, story("panda")).text()
    assert table(editor_client, story("panda") + "?csv=index") == []


def test_a_merged_story_leads_to_its_heir_from_then_on(day, editor_client):
    fire, bridge = story("fire"), story("bridge")
    Story.objects.filter(title__icontains="bridge").update(merged_into=fire.split("/")[2], last_seen=NOON + hours(1))
    assert editor_client.get(bridge).url == fire
    assert "ridge" in read(editor_client, bridge + "?at=2026-03-09T12:30Z").css_first("h1").text()


def test_themes_flow_with_their_words_posts_and_topic(day, editor_client):
    page = read(editor_client, "/themes/")
    assert len(page.css(".stream")) == 2
    fire = page.css_first(".theme")
    assert "came: arson" in [word.lower() for word in texts(fire, ".came")]
    assert "went: smoke" in texts(fire, ".went")
    assert "9 likes" in fire.css_first(".post").text()
    assert fire.css_first('a[href^="/topics/"]')
    flow = table(editor_client, "/themes/?csv=flow")
    assert sum(int(step[fire.css_first("h2").text()]) for step in flow) == 60
    assert "smoke" in table(editor_client, "/themes/?csv=themes")[0]["went"]


def test_a_theme_has_a_chapter_for_each_window(day, editor_client):
    latest, first = read(editor_client, theme("docks")).css(".chapter")
    assert "went: smoke" in texts(latest, ".went")
    assert "came: smoke" in texts(first, ".came")
    assert [row["posts"] for row in table(editor_client, theme("docks") + "?csv=words")] == ["30", "30"]
    assert table(editor_client, theme("docks") + "?csv=posts")[0]["likes"] == "9"
    assert sum(int(row["posts"]) for row in table(editor_client, theme("docks") + "?csv=attention")) == 60


@pytest.mark.parametrize("path", LISTS)
def test_an_empty_page_says_what_to_do(editor_client, path):
    assert "groundswell import_" in read(editor_client, path).css_first(".empty").text()
    assert table(editor_client, f"{path}?csv=all") == []


def test_before_a_story_or_theme_began_there_is_nothing_to_show(day, editor_client):
    for path in (story("fire"), theme("docks")):
        assert "Nothing to show" in read(editor_client, f"{path}?at=2026-01-01T00:00Z").text()


def test_a_month_long_event_in_another_zone_is_drawn_in_longer_steps(editor_client, settings):
    settings.TIME_ZONE = "Asia/Kolkata"
    for day in range(0, 28, 3):
        published(FIRE[day % 4], "Post", 24 * day + 1)
        posts(["Harbour fire smoke at the docks"] * 30, 24 * day + 1)
    event = Event.objects.create(name="Fire", query="harbour fire", starts=NOON - hours(24 * 30))
    mine(NOON, "--event", "Fire")
    for path in LISTS[1:]:
        assert 100 < len(read(editor_client, f"{path}?event={event.pk}").css(".chart tbody tr")) < 130
    assert all(len(chapters) > 0 for chapters in Theme.objects.values_list("findings__chapters", flat=True))


def test_markup_and_formulas_stay_text(day, editor_client):
    hostile = '=1+1<script>alert("fire")</script>'
    paths = [*LISTS, story("fire"), theme("docks")]
    Article.objects.update(title=hostile)
    Post.objects.update(text=hostile, author=hostile)
    Source.objects.filter(name="Courier").update(name=hostile)
    for path in paths:
        page = read(editor_client, path)
        assert (page.css("script"), "<script>" in page.text()) == ([], True)
    assert table(editor_client, "/stories/?csv=stories")[0]["title"] == f"'{hostile}"


def test_more_rows_add_no_queries(day, editor_client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in [*LISTS, story("fire"), theme("docks")]:
                read(editor_client, path)
        return len(made)

    queries()
    before = queries()
    for n in range(12):
        published(FIRE[n % 4], f"Paper {n}")
        article(f"Unrelated{n} matter{n}", source=Source.objects.create(name=f"Blog {n}", ours=False))
    posts(["Ferry timetable changes on Monday"] * 20, 1)
    mine()
    assert queries() <= before

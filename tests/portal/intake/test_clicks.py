import csv
from datetime import UTC, datetime

import pytest

from portal.activity.models import Channel, Click, Search, Secret, Tombstone
from portal.articles.models import Article
from portal.intake import clicks
from portal.intake.clicks import save_clicks
from portal.intake.files import lines, ordering
from tests.portal.intake.samples import CLICKS, STORED, many_clicks, stored_clicks
from tests.shared import shared

HEADER = "time,user,query,url\n"
ROW = "2026-03-09 08:15:00,anna,fire,https://news.example/fire\n"


def test_a_log_that_grew_adds_only_its_new_rows(load):
    assert load("clicks", HEADER + ROW * 2).counts == (2, 0, 0, 0)
    assert load("clicks", HEADER + ROW * 2).counts == (0, 0, 2, 0)
    assert load("clicks", CLICKS + ROW * 3).counts == (4, 0, 2, 0)


def test_a_row_is_known_by_its_parsed_values(load):
    load("clicks", HEADER + ROW)
    respelt = "2026-03-09T09:15+01:00,anna, ＦＩＲＥ ,http://www.news.example/fire/?utm_source=x#top\n"
    assert load("clicks", HEADER + respelt).unchanged == 1
    others = [ROW.replace(*change) for change in [(":00,", ":01,"), ("anna", "ben"), (",fire", ",x"), ("/fire", "/x")]]
    assert load("clicks", HEADER + "".join(others)).added == 4


def test_a_row_with_an_id_is_known_by_it(load):
    assert load("clicks", f"id,{HEADER}e1,{ROW}e1,{ROW}e2,{ROW}").counts == (2, 0, 1, 0)
    assert load("clicks", f"id,{HEADER}e1,{ROW.replace('03-09', '03-10')}").unchanged == 1


def test_row_numbers_that_start_anew_in_each_file_are_no_ids(load):
    load("clicks", f"id,{HEADER}1,{ROW}")
    assert load("clicks", f"id,{HEADER}1,{ROW.replace('03-09', '03-10')}").added == 1


def test_identity_outlasts_anonymising_and_the_merging_of_articles(load):
    load("clicks", CLICKS)
    Click.objects.update(username="", reader=1, article=Article.objects.first())
    assert load("clicks", CLICKS).counts == (0, 0, 3, 0)


def test_an_erased_row_does_not_come_back(load):
    load("clicks", CLICKS)
    erased = Click.objects.get(username="anna")
    Tombstone.objects.create(identity=erased.identity)
    erased.delete()
    assert load("clicks", CLICKS).added == 0
    assert stored_clicks() == STORED[1:]


def test_identities_depend_on_the_sites_own_key(load):
    load("clicks", CLICKS)
    Secret.objects.all().delete()
    assert load("clicks", CLICKS).added == 3


def test_a_few_rows_are_recognised_among_many(load):
    rows = many_clicks(500).splitlines(keepends=True)
    load("clicks", HEADER + "".join(rows))
    assert load("clicks", HEADER + "".join(rows[::50]) + many_clicks(2, 500)).counts == (2, 0, 10, 0)


def test_batches_and_order_change_nothing(load, monkeypatch):
    rows = (many_clicks(200) + many_clicks(100)).splitlines(keepends=True)
    with monkeypatch.context() as small:
        small.setattr(lines, "BLOCK", 3000)
        small.setattr(clicks, "rows_per_write", lambda: 37)
        for name, size in {"_RUN": 100, "_PIECE": 10, "_BATCH": 30}.items():
            small.setattr(ordering, name, size)
        assert load("clicks", HEADER + "".join(rows)).counts == (300, 0, 0, 0)
    assert load("clicks", HEADER + "".join(reversed(rows))).counts == (0, 0, 300, 0)


def test_a_user_keeps_one_key_across_days_and_an_address_is_never_stored(load):
    days = ROW + ROW.replace("03-09", "03-10")
    load("clicks", HEADER + days + days.replace("anna", "203.0.113.9"))
    assert Click.objects.filter(username="anna").values("reader").distinct().count() == 1
    assert Click.objects.filter(username="").exclude(network=0).values("reader").distinct().count() == 2


def test_three_results_opened_in_tabs_are_three_clicks_of_one_search(load):
    tabs = "".join(f"2026-03-09 08:15:07,anna,harbour fire,https://news.example/{n}\n" for n in range(3))
    others = "2026-03-09 08:15:08,ben,harbour fire,https://news.example/1\n" + tabs.replace("08:15", "11:15")
    load("clicks", f"{HEADER}2026-03-09 08:15:01,anna,Harbour Fire,\n{tabs}{others}")
    assert Click.objects.filter(query="harbour fire", channel=Channel.SITE_SEARCH).count() == 7
    assert [(click.username, click.time.hour) for click in Search.objects.get().clicks.all()] == [("anna", 8)] * 3


def test_search_as_you_type_is_one_search_even_if_a_file_ends_in_mid_word(load):
    typed = [f"2026-03-09 08:15:0{n},anna,{query},\n" for n, query in enumerate(["har", "harbo", "harbour fire"], 1)]
    load("clicks", HEADER + "".join(typed[:2]))
    assert load("clicks", HEADER + "".join(typed)).dropped == {"typing": 2}
    assert [search.query for search in Search.objects.all()] == ["harbour fire"]


@pytest.mark.parametrize("times", [("08:15:01", "08:15:31"), ("", "")])
def test_a_refined_search_is_another_search(load, times):
    load("clicks", HEADER + "2026-03-09 {},anna,harbour,\n2026-03-09 {},anna,harbour fire,\n".format(*times))
    assert Search.objects.count() == 2


def test_forms_of_one_url_are_one_article(load):
    forms = ["https://n.example/story", "https://n.example/story/", "http://n.example/story?utm_source=x#top"]
    forms += ["https://n.example/a?id=1", "https://n.example/a?id=2"]
    load("clicks", HEADER + "".join(f"177300000{n},anna,,{url}\n" for n, url in enumerate(forms)))
    assert sorted(Article.objects.values_list("url", flat=True)) == sorted([forms[0], *forms[3:]])


def test_bad_rows_are_reported_by_line_and_cause_and_the_good_ones_kept(load):
    bad = {
        "1773000000,,fire,": "user is empty",
        "1773000000,anna,,": "there is neither a query nor a URL",
        "1773000000,anna,,javascript:alert(1)": 'url "javascript:alert(1)": a URL must start with http',
        "1773000000,anna,,/fire": "url is a path alone; name its site with --site",
        "1773000000,anna,a,b,https://news.example/1": "5 fields where the header has 4",
        '1773000000,anna,"unclosed,https://news.example/1': "a quote opens a field and does not close it",
    }
    result = load("clicks", HEADER + "\n".join(bad) + "\n" + CLICKS.removeprefix(HEADER))
    assert (result.counts, result.refusal, stored_clicks()) == ((3, 0, 0, len(bad)), "", STORED)
    for line, cause in enumerate(bad.values(), 2):
        assert f"line {line}: {cause}" in result.errors


def test_a_file_without_a_good_row_fails(load):
    assert load("clicks", f"{HEADER}never,anna,fire,\n").refusal == "No row could be imported."


def test_odd_queries_stay_text(load):
    queries = ["<script>x</script>", "=1+1", "c++", "NA", "'); DROP TABLE x; --", "\\.", 'a 5" nail', "%s"]
    load("clicks", HEADER + "".join(f"177300000{n},u{n},{query},\n" for n, query in enumerate([*queries, "a\0b"])))
    assert [search.query for search in Search.objects.order_by("time")] == [*queries, "ab"]


def test_a_dry_run_reports_the_same_and_stores_nothing(load):
    rows = CLICKS + "never,anna,fire,\n"
    rehearsed = load("clicks", rows, "--dry-run").counts
    assert not any(model.objects.exists() for model in (Click, Article, Secret))
    assert rehearsed == load("clicks", rows).counts == (3, 0, 0, 1)
    assert load("clicks", rows, "--dry-run").unchanged == 3


def test_rejected_rows_are_saved_to_be_corrected_and_imported(load, tmp_path):
    saved = tmp_path / "rejects.csv"
    load("clicks", f"{CLICKS}never,ben,fire,\nnever,ben,=1+1,\n", "--rejects", saved)
    text = saved.read_text("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [(row["on_line"], row["query"]) for row in rows] == [("5", "fire"), ("6", "'=1+1")]
    assert rows[0]["cause"] == 'time "never": not a date'
    assert load("clicks", text.replace("\nnever", "\n2026-03-20")).counts == (2, 0, 0, 0)


def test_rejects_never_overwrite_the_file_being_imported(load, write):
    path = write(CLICKS)
    assert "would overwrite" in load("clicks", path, "--rejects", path).refusal
    assert path.read_text() == CLICKS


def test_one_refused_file_stops_no_other(load, write):
    result = load("clicks", write(""), write(CLICKS))
    assert (result.added, result.refusal) == (3, "")
    assert "file1: it is empty" in result.errors


def test_a_batch_is_saved_like_a_file(load):
    row = {"time": datetime(2026, 3, 9, 8, 15, tzinfo=UTC), "user": "anna", "query": "fire"}
    report = save_clicks([row | {"url": "https://news.example/fire"}, row | {"url": "ftp://x"}])
    assert (report.added, [line for line, _ in report.faults]) == (1, [2])
    assert load("clicks", HEADER + ROW).unchanged == 1


def test_a_real_log_twice(load):
    path = shared("data/launches-clicks.csv")
    assert load("clicks", path).counts == (21_592, 0, 0, 0)
    assert load("clicks", path).counts == (0, 0, 21_592, 0)

import csv
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError

from portal.activity.models import Click
from portal.activity.signals import reader_erased
from portal.articles.models import Article, Event
from portal.mining.models import Run
from portal.navigation.counting import count_all
from portal.navigation.models import PathResult
from tests.portal.factories import NOON, article, command
from tests.portal.navigation.newsroom import walk


def mine(*options):
    command("mine", "--as-of", NOON.isoformat(), "--only", "paths", *options)


def spelt(pages, *options):
    """Paths of several pages, by their letters."""
    letters = {page.url: letter for letter, page in pages.items()}
    paths = command("paths", "--json", "--top", 100, *options)["paths"]
    return {"".join(letters[url] for url in path["pages"]): path["visits"] for path in paths if path["pages"][1:]}


def erase(reader):
    rows = Click.objects.filter(reader=reader)
    times, articles = sorted(rows.values_list("time", flat=True)), set(rows.values_list("article", flat=True))
    rows.delete()
    reader_erased.send(None, reader=reader, queries=set(), articles=articles, first=times[0], last=times[-1])


def test_an_imported_log_gives_the_worked_example(tmp_path):
    rows = [
        f"2026-03-09T11:{minute:02}:00Z,user{user},https://news.example/{letter}"
        for user in range(5)
        for minute, letter in enumerate("ABCDCBEGHGWAOUOV")
    ]
    (tmp_path / "log.csv").write_text("\n".join(["time,user,url", *reversed(rows)]))
    command("import_clicks", tmp_path / "log.csv")
    command("mine", "--as-of", "latest")
    report = command("paths", "--json")
    paths = {"".join(url[-1] for url in path["pages"]): path["visits"] for path in report["paths"]}
    assert paths == dict.fromkeys(["ABCD", "ABEGH", "ABEGW", "AOU", "AOV"], 5)
    assert len({frozenset(path["pages"]) & frozenset(report["reduct"]) for path in report["paths"]}) == 5
    assert set(report["core"]) <= set(report["reduct"])
    assert "5 visits took 5 different paths" in command("paths")


def test_a_rare_path_is_neither_shown_nor_stored(walked):
    assert spelt(walked) == {"HAB": 9, "HA": 6, "HT": 6, "AW": 5}
    assert spelt(walked, "--min-visits", 4)["HCB"] == 4
    assert spelt(walked, "--min-visits", 7) == {"HAB": 9}
    stored = [entry for row in PathResult.objects.all() for entry in row.data["paths"]]
    assert min(visits for _, visits, _ in stored) == 5


def test_the_report_has_the_graph_and_what_readers_did_at_each_page(walked):
    report = command("paths", "--json")
    assert report["graph"][0] == {"source": walked["H"].url, "target": walked["A"].url, "visits": 15}
    assert len(report["graph"]) == 4
    assert report["pages"][0] == {"page": walked["A"].url, "visits": 50, "entered": 35, "read_on": 14, "turned_back": 6}
    assert [report["totals"][name] for name in ("visits", "read_on", "turned_back")] == [104, 24, 6]
    assert walked["B"].url in report["decision"]["core"]


def test_a_topic_has_only_paths_through_its_articles(walked, fire):
    assert spelt(walked, "--topic", fire.pk) == {"HAB": 9, "HA": 6, "AW": 5}
    assert spelt(walked, "--topic", fire.pk, "--min-visits", 1)["HCB"] == 4
    following = command("paths", "--json", "--topic", fire.pk)["read_next"]
    assert following == [{"page": walked["B"].url, "visits": 13}, {"page": walked["W"].url, "visits": 5}]
    with pytest.raises(CommandError, match="no topic 999999"):
        command("paths", "--topic", 999_999)


def test_a_referrer_reveals_a_step_back_however_it_is_spelt():
    pages = {letter: article(letter) for letter in "ABC"}
    walk(list(pages.values()), 5, referrers=[None, pages["A"], Article(url=pages["A"].url + "/?utm_source=x")])
    mine()
    assert spelt(pages) == {"AB": 5, "AC": 5}


def test_a_run_sees_only_its_window_and_an_event_only_its_visits():
    pages = {letter: article(title) for letter, title in zip("ABC", ["Flood", "Chess", "Opera"], strict=True)}
    a, b, c = pages.values()
    walk([b, a], 5)
    walk([b, c], 5)
    walk([c, a], 5, NOON)
    walk([a, c], 5, NOON - timedelta(days=2))
    Event.objects.create(name="Flood", query="flood", starts=NOON - timedelta(hours=5))
    mine()
    assert spelt(pages) == {"BA": 5, "BC": 5}
    mine("--event", "Flood")
    assert spelt(pages) == {"BA": 5}


def test_a_withdrawn_page_is_not_shown(walked):
    Article.objects.filter(pk=walked["W"].pk).withdraw()
    assert "AW" not in spelt(walked)
    assert f'"{walked["W"].url}"' not in json.dumps(command("paths", "--json"))


@pytest.mark.parametrize("options", [(), ("--decision",)])
def test_the_reduced_table(walked, tmp_path, options):
    report = command("paths", "--json", "--csv", tmp_path / "table.csv", *options)
    with (tmp_path / "table.csv").open(encoding="utf-8-sig") as file:
        rows = {row.pop("path"): row for row in csv.DictReader(file)}
    row = rows[f"{walked['H'].url} {walked['A'].url}"]
    assert (row.pop("visits"), row.pop("read_on")) == ("6", "all")
    assert set(row) <= set((report["decision"] if options else report)["reduct"])
    assert (row[walked["H"].url], row[walked["B"].url]) == ("1", "0")


def test_refusals_and_no_data(tmp_path):
    article("Unread")
    command("mine", "--as-of", NOON.isoformat(), "--only", "topics", "--only", "paths")
    assert command("paths", "--json")["paths"] == []
    with pytest.raises(CommandError, match="needs --csv"):
        command("paths", "--decision")
    walk([article("Read")], 1)
    mine()
    assert "None was taken by 5 visits" in command("paths")
    with pytest.raises(CommandError, match="cannot be written"):
        command("paths", "--csv", tmp_path / "absent" / "table.csv")


def test_an_erased_reader_leaves_no_trace(walked):
    secret = article("Seen by one reader")
    walk([walked["H"], walked["C"], walked["B"], walked["H"], secret], 1, reader=7)
    walk([secret], 1, NOON - timedelta(minutes=5), reader=7)
    mine("--as-of", (NOON - timedelta(hours=5)).isoformat())
    mine()
    assert spelt(walked)["HCB"] == 5
    assert secret.url in command("paths", "--json")["reduct"]
    erase(7)
    assert not PathResult.objects.exists()
    assert "HCB" not in spelt(walked)
    assert secret.url not in command("paths", "--json")["reduct"]
    assert PathResult.objects.exists()


def test_erasure_spares_runs_that_never_saw_the_reader(walked):
    walk([walked["A"]], 1, NOON - timedelta(hours=25), reader=7)
    walk([walked["A"]], 1, NOON, reader=8)
    erase(7)
    erase(8)
    assert PathResult.objects.exists()


def test_an_erasure_during_a_count_is_not_undone_by_it(walked, django_capture_on_commit_callbacks):
    walk([walked["A"]], 1, reader=7)
    run = Run.objects.get(analysis="paths")
    counted = count_all(run)
    erase(7)
    with django_capture_on_commit_callbacks(execute=True):
        counted.store(run)
    assert not PathResult.objects.exists()

import pytest
from django.core.management import CommandError

from portal.navigation.sections.crawl import CALENDAR_PAGES
from tests.portal.factories import command
from tests.portal.navigation.newsroom import news_pages, saved


def left_out(report):
    return {entry["reason"]: entry["pages"] for entry in report["left_out"]}


def links(*addresses):
    return "".join(f'<a href="{address}">{address}</a>' for address in addresses)


def test_articles_land_under_their_section_where_breadth_first_fails(folder):
    def right(*options):
        parents = command("site_tree", folder, "--json", *options)["parents"]
        return sum(parents[f"{n}.html"] == f"f{n % 4}.html" for n in range(48)) / 48

    assert right() >= 0.92
    assert right("--method", "sps") >= 0.92
    assert right("--method", "bfs") < 0.85


def test_a_crawl_finds_the_same_tree_as_the_folder_and_fetches_each_page_once(folder, web):
    for name, html in news_pages().items():
        web.serve("/" + name.removesuffix("index.html"), html)
    crawled = command("site_tree", web.url, "--json")["parents"]
    names = {url: url.removeprefix(web.url).strip("/") or "index.html" for url in (*crawled, *crawled.values())}
    assert {names[url]: names[up] for url, up in crawled.items()} == command("site_tree", folder, "--json")["parents"]
    assert len(web.requests) == len({path for path, _ in web.requests})


def test_a_troubled_site_ends_in_a_tree_and_an_account(web):
    web.serve("/robots.txt", "User-agent: *\nDisallow: /private", Content_Type="text/plain")
    odd = ("mailto:a@news.example", "javascript:void(0)", "http://[", "/a?utm_source=x", "/a#top")
    web.serve("/", links("/a", "/gone", "/private", "/data", "/loop", "/old", "/cal?month=1", *odd))
    web.serve("/a", b"\xff\x00<table><p><b><a href=/b>B<li></div></a")
    web.serve("/b", links("/a", "/"))
    web.serve("/data", "{}", Content_Type="application/json")
    web.serve("/loop", status=302, Location="/loop")
    web.serve("/old", status=301, Location="/a")
    for month in range(1, 200):
        web.serve(f"/cal?month={month}", links(f"/cal?month={month + 1}"))
    report = command("site_tree", web.url, "--json", "--max-depth", 500)
    assert report["parents"][f"{web.url}/b"] == f"{web.url}/a"
    assert len(report["parents"]) == 2 + CALENDAR_PAGES
    assert left_out(report) == {"calendar": 1, "robots": 1, "unreadable": 2, "not_html": 1}
    assert not web.hits("/private")


@pytest.mark.parametrize(
    ("option", "reason", "kept"), [("--max-pages", "page_limit", 2), ("--max-depth", "depth_limit", 3)]
)
def test_a_crawl_keeps_to_its_limits(web, option, reason, kept):
    for number in range(9):
        web.serve(f"/{number or ''}", links(f"/{number + 1}"))
    report = command("site_tree", web.url, "--json", option, 3)
    assert (len(report["parents"]), left_out(report)) == (kept, {reason: 1})


def test_a_private_host_must_be_allowed(closed_web):
    with pytest.raises(CommandError, match="could not be fetched"):
        command("site_tree", closed_web.serve("/", "Home"))
    assert not closed_web.requests


def test_a_folder_with_odd_names_and_unreachable_pages(tmp_path):
    pages = {
        "index.html": links("a%20b.html", "新闻/", "empty.html?x=1", "missing.html"),
        "a b.html": "<h1>\x1b[2JSpaced</h1>",
        "新闻/index.html": '<meta charset="gbk"><h1>新闻</h1><a href="1.htm">一</a>'.encode("gbk"),
        "新闻/1.htm": "",
        "empty.html": "",
        "island.html": links("index.html"),
    }
    report = command("site_tree", saved(tmp_path / "odd", pages), "--json")
    assert report["parents"] == {
        **dict.fromkeys(["a b.html", "新闻/index.html", "empty.html"], "index.html"),
        "新闻/1.htm": "新闻/index.html",
    }
    assert report["left_out"] == [{"reason": "unreachable", "pages": 1, "examples": ["island.html"]}]
    printed = command("site_tree", tmp_path / "odd")
    assert "  新闻 · 新闻/index.html" in printed
    assert "\x1b" not in printed


def test_a_lone_home_page_is_a_tree(tmp_path):
    assert command("site_tree", saved(tmp_path / "lone", {"index.html": ""}), "--json")["parents"] == {}


def test_refusals_name_the_cause(folder, tmp_path):
    (tmp_path / "model.json").write_bytes(b"\x80\x04pickle")
    for arguments, cause in [
        ([tmp_path], "has no index.html"),
        ([tmp_path / "absent"], "is not a folder"),
        (["ftp://news.example"], "no web address"),
        ([folder, "--save"], "--base-url"),
        ([folder, "--max-pages", 10**6], "50000"),
        ([folder, "--model", tmp_path / "absent"], "cannot be read"),
        ([folder, "--model", tmp_path / "model.json"], "Not a link classifier"),
    ]:
        with pytest.raises(CommandError, match=cause):
            command("site_tree", *arguments)


def test_a_model_trained_on_breadcrumbs_works_without_them(folder, tmp_path):
    pages = news_pages()
    for n in range(48):
        pages[f"{n}.html"] += f'<link rel="up" href="/f{n % 4}.html">'
    model = tmp_path / "model.json"
    with pytest.raises(CommandError, match="declares a parent"):
        command("train_site_model", folder, "--output", model)
    command("train_site_model", saved(tmp_path / "marked", pages), "--output", model, "--no-mockups")
    parents = command("site_tree", folder, "--model", model, "--json")["parents"]
    assert all(parents[f"{n}.html"] == f"f{n % 4}.html" for n in range(48))

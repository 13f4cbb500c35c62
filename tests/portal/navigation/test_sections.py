from datetime import timedelta
from xml.etree import ElementTree

import pytest

from portal.articles.models import Article
from portal.mining.models import Run
from portal.navigation.models import SectionReaders, SiteTree
from portal.navigation.sections.haul import SiteError
from portal.navigation.sections.outline import Outline
from portal.navigation.sections.reading import ShownTree, sitemap
from portal.navigation.sections.storing import move_page
from portal.navigation.tasks import refresh_tree, request_crawl, tend_trees
from tests.portal.factories import NOON, article, clicks, command
from tests.portal.navigation.newsroom import walk
from tests.portal.navigation.test_paths import erase


def report(number, **fields):
    return article(f"Harbour fire report {number}", url=f"https://post.example/{number}.html", **fields)


def crawl_again(tree):
    request_crawl(tree)
    refresh_tree(tree.pk)
    tree.refresh_from_db()


def parent(tree, page):
    return Outline(tree).nodes[page].parent.name


def counted(tree):
    tree.refresh_from_db()
    shown = ShownTree(tree, Run.objects.on_show("paths"))
    return {row["name"]: (row["readers"], len(row["topics"])) for row in shown.rows() if row["pages"]}


def mine():
    command("mine", "--as-of", NOON.isoformat(), "--only", "topics", "--only", "paths")


def test_a_move_survives_crawls_even_one_that_misses_the_page(tree, ids, folder, editor):
    move_page(editor, tree, ids["0.html"], ids["f2.html"])
    crawl_again(tree)
    assert (parent(tree, ids["0.html"]), tree.requested) == ("Sport", None)
    (folder / "0.html").rename(folder / "0.away")
    crawl_again(tree)
    assert ids["0.html"] not in Outline(tree).nodes
    (folder / "0.away").rename(folder / "0.html")
    crawl_again(tree)
    page = tree.pages.get(key="post.example/0.html").pk
    assert parent(tree, page) == "Sport"
    move_page(editor, tree, page, None)
    assert parent(tree, page) == "City"


def test_no_move_closes_a_loop(tree, ids, editor):
    move_page(editor, tree, ids["f1.html"], ids["f0.html"])
    for page, under in [("f0.html", "1.html"), ("f0.html", "f0.html"), ("index.html", "f2.html")]:
        with pytest.raises(SiteError, match="cannot go under"):
            move_page(editor, tree, ids[page], ids[under])
    move_page(editor, tree, ids["1.html"], ids["f2.html"])
    move_page(editor, tree, ids["f0.html"], ids["1.html"])
    move_page(editor, tree, ids["1.html"], None)
    assert Outline(tree).home.size == 58


def test_articles_take_their_section_from_the_tree_unless_they_have_one(tree, ids, editor):
    filed, own, edited = report(1), report(2, section="Opinion"), report(3)
    tend_trees()
    assert [Article.objects.get(pk=one.pk).section for one in (filed, own, edited)] == ["Transport", "Opinion", "Arts"]
    Article.objects.filter(pk=edited.pk).update(section="Obituaries")
    for name in ("1.html", "2.html", "3.html"):
        move_page(editor, tree, ids[name], ids["f0.html"])
    assert [Article.objects.get(pk=one.pk).section for one in (filed, own, edited)] == ["City", "Opinion", "Obituaries"]


def test_sections_have_distinct_readers_and_their_topics(tree, ids, editor):
    first, second, sport = report(0), report(4), article("Cup final", url="https://post.example/2.html")
    fresh = article("Tennis draw", url="https://post.example/newer-than-the-crawl", section="sport")
    clicks(first, "harbour fire", 30)
    walk([first, second], 10)
    walk([sport, fresh], 2)
    walk([fresh], 1)
    walk([article("Elsewhere", section="Sport")], 1)
    tend_trees()
    mine()
    assert command("topics", "--json")["topics"][0]["category"] == "City"
    assert counted(tree) == {"The Post": (43, 1), "City": (40, 1), "Sport": (3, 0), "Transport": (0, 0), "Arts": (0, 0)}
    move_page(editor, tree, ids["0.html"], ids["f3.html"])
    assert (counted(tree)["City"], counted(tree)["Arts"]) == ((10, 0), (40, 1))


def test_an_erased_reader_is_no_longer_counted(tree):
    walk([report(0)], 1, reader=7)
    mine()
    assert counted(tree)["City"] == (1, 0)
    erase(7)
    assert not SectionReaders.objects.exists()
    assert counted(tree)["City"] == (0, 0)


def test_a_failed_crawl_keeps_the_last_tree(tree, folder):
    (folder / "index.html").unlink()
    crawl_again(tree)
    assert "has no index.html" in tree.error
    assert Outline(tree).home.size == 58
    assert not tree.is_due()


def test_a_site_that_is_half_down_keeps_its_tree(web):
    web.serve("/", "".join(f'<a href="/{n}">{n}</a>' for n in "abcde"))
    for name in "abcde":
        web.serve(f"/{name}", name)
    tree = SiteTree.objects.create(home=web.url)
    refresh_tree(tree.pk)
    for name in "abcde":
        web.serve(f"/{name}", status=503)
    crawl_again(tree)
    assert (tree.pages.count(), tree.error) == (6, "5 pages could not be read, and only 1 could.")


def test_only_due_trees_are_sent_to_be_crawled(tree, django_capture_on_commit_callbacks):
    for age, jobs in ((timedelta(hours=23), 0), (timedelta(hours=25), 1)):
        SiteTree.objects.update(tried=tree.tried - age)
        with django_capture_on_commit_callbacks() as sent:
            tend_trees()
        assert len(sent) == jobs


def test_the_sitemap_lists_each_section_before_its_pages(tree):
    report(4, visibility="withdrawn")
    entries = ElementTree.fromstring(sitemap(Outline(tree)))
    assert entries.tag == "{http://www.sitemaps.org/schemas/sitemap/0.9}urlset"
    found = [(location.text.removeprefix("https://post.example/"), priority.text) for location, priority in entries]
    assert found[:3] == [("index.html", "1.0"), ("f0.html", "0.8"), ("0.html", "0.6")]
    assert len(found) == 58
    assert "4.html" not in dict(found)

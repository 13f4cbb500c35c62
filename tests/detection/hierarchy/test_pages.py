import json
import random

import networkx as nx
import pytest

from detection.hierarchy.hierarchy import build_hierarchy
from detection.hierarchy.mockups.newsroom import news_site
from detection.hierarchy.pages import MOST_LINKS, read_page
from detection.hierarchy.site import join_pages
from detection.hierarchy.trees import METHODS, NO_PARENT
from tests.detection.hierarchy.sites import HOST, MODEL, listing, parents_of, site_of

URL = HOST + "/world/fire"
CRUMBS = '<a href="/">Home</a> › <a href="/world/">World</a>'


def structured(*steps):
    trail = {"@graph": [{"@type": "BreadcrumbList", "itemListElement": steps}]}
    return f'<script type="application/ld+json">{json.dumps(trail)}</script>'


def test_links_are_resolved_as_a_browser_does():
    html = '<base href="/sport/x"><a href=" a#top ">A</a><a href="?p=2">2</a><area href="//b.example"><a href="#x">Top'
    assert [(link.url, link.to_fragment) for link in read_page(URL, html).links] == [
        (HOST + "/sport/a", True),
        (HOST + "/sport/x?p=2", False),
        ("https://b.example", False),
    ]


def test_a_link_in_an_old_svg_drawing_is_passed_over():
    html = '<svg><a rel="up" xlink:href="a"><text>A</text></a></svg><a href="/b">B</a>'
    assert [link.url for link in read_page(URL, html).links] == [HOST + "/b"]


def test_frames_and_redirects_are_links():
    pages = {"/": '<meta http-equiv="Refresh" content="0; URL=en">', "/en": '<frameset><frame src="a">', "/a": ""}
    assert parents_of(pages) == {"/en": "/", "/a": "/en"}


@pytest.mark.parametrize(
    "html",
    [
        "<ul><li><a href=a>A</a><ul><li><a href=b>B</a></ul><li><a href=c>C</a></ul>",
        "<dl><dt><a href=a>A</a><dd><dl><dt><a href=b>B</a></dl><dt><a href=c>C</a></dl>",
    ],
)
def test_a_nested_list_shows_what_is_under_what(html):
    links = read_page(HOST, html).links
    assert [(link.list_depth, link.listed_under) for link in links] == [(1, ""), (2, HOST + "/a"), (1, "")]


@pytest.mark.parametrize(
    "step", ['<a rel="next" href="a">', '<a accesskey="N" href="a">', '<link rel="next" href="a"><p><a href="a">']
)
def test_a_step_to_the_next_page_is_told_from_its_entry_in_a_list(step):
    assert [link.step for link in read_page(HOST, f"{step}On</a>{listing('/a')}").links] == [1, 0]


@pytest.mark.parametrize(
    "html",
    [
        '<link rel="up" href="./">',
        '<a accesskey="U" href="/world/">Up</a>',
        f'<h1>Harbour fire</h1><nav aria-label="Breadcrumbs">{CRUMBS} › Harbour fire</nav>',
        structured({"position": 2, "item": {"@id": "/world/"}}, {"position": 1, "item": "/"}, {"position": 3}),
    ],
)
def test_a_page_declares_its_parent_and_that_is_no_link(html):
    page = read_page(URL, html)
    assert (page.trail[-1], page.links) == (HOST + "/world/", ())


@pytest.mark.parametrize(
    "html",
    [
        f'<h1>Harbour fire</h1><ol class="breadcrumb">{CRUMBS} › Europe › Harbour fire</ol>',
        '<script type="application/ld+json">{"@type": "BreadcrumbList"</script>',
        structured("World"),
    ],
)
def test_a_trail_that_is_broken_or_skips_the_parent_declares_nothing(html):
    assert read_page(URL, html).trail == ()


@pytest.mark.parametrize("method", ["dmst", "sps"])
def test_breadcrumbs_overrule_links_and_place_the_pages_that_they_pass_through(method):
    pages = {"/": listing("/world/", "/sport/", "/europe/"), "/world/": "", "/europe/": "", "/sport/": listing("/a")}
    trail = f'<div class="breadcrumbs">{CRUMBS} <a href="/europe/">Europe</a></div>'
    parents = parents_of(pages | {"/a": trail}, method)
    assert (parents["/a"], parents["/europe/"]) == ("/europe/", "/world/")


def test_breadcrumbs_that_loop_are_cut_once():
    pages = {"/": listing("/a"), "/a": '<link rel="up" href="/b">', "/b": '<link rel="up" href="/a">'}
    assert parents_of(pages) == {"/a": "/", "/b": "/a"}


def test_addresses_of_one_page_are_one_page():
    spellings = "/world", "/world/index.html", "http://www.news.example/world/", "/abroad"
    site = site_of({"/": listing(*spellings), "/world/": '<link rel="canonical" href="/abroad">'})
    assert site.links["target"].to_list() == [1] * 4


def test_unclosed_tags_and_endless_links_are_bounded():
    assert len(read_page(URL, "<div>" * 3000 + "<a href=a>A</a>" * (MOST_LINKS + 1)).links) == MOST_LINKS


@pytest.mark.parametrize("seed", range(4))
def test_mangled_html_ends_in_a_tree(seed):
    rng = random.Random(seed)

    def mangled(html):
        pieces = html.encode().split(b"<")
        for _ in range(8):
            pieces[rng.randrange(len(pieces))] = rng.choice([rng.randbytes(9), b"table>", b"a href='", b"/body>", b""])
        return b"<".join(pieces)

    home, *others = list(news_site(seed).items())[:60]
    site = join_pages([read_page(*home), *(read_page(url, mangled(html)) for url, html in others)])
    for method in METHODS:
        found = build_hierarchy(site, MODEL, method)
        tree = nx.DiGraph((parent, page) for page, parent in enumerate(found.parents) if parent != NO_PARENT)
        assert nx.is_arborescence(tree)
        assert len(nx.descendants(tree, 0)) == len(tree) - 1 > 5
        assert ((found.confidence >= 0) & (found.confidence <= 1)).all()

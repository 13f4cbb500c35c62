"""News-shaped sites, written apart from the mock-ups that the model learns from. No address names a section."""

import itertools
import random

import pytest

from tests.detection.hierarchy.sites import parents_of

SECTIONS = ["World", "Politics", "Business", "Science", "Sport", "Culture"]
WORDS = ["".join(letters) for letters in itertools.product("bdklmrst", "aeiou", "nprst", "aeo")]
TEASERS = {
    "list": ("<ul>", '<li><a href="{url}">{title}</a></li>', "</ul>"),
    "table": ("<table>", '<tr><td>3 May</td><td><a href="{url}">{title}</a></td></tr>', "</table>"),
    "cards": ('<div class="grid">', '<a href="{url}"><figure><img></figure><b>{title}</b><p>{lead}</p></a>', "</div>"),
    "blog": ("", '<div class="post"><h2><a href="{url}">{title}</a></h2>{lead} <a href="{url}">More</a></div>', ""),
}
ADDRESSES = {  # of an article, a section, a later page of a list, and a tag
    "opaque": ("/p{}.html", "/s{}.html", "{}-{}.html", "/t{}.html"),
    "folders": ("/news/{}.html", "/desk/{}/", "{}/page/{}/", "/topics/{}/"),
    "queries": ("/?p={}", "/?cat={}", "{}&paged={}", "/?tag={}"),
}


def newspaper(teasers, addresses, tags, kicker, articles=150):
    """The pages, and each article's section."""
    rng = random.Random(f"{teasers} {addresses} {tags} {kicker}")
    article_url, section_url, later_url, tag_url = (pattern.format for pattern in ADDRESSES[addresses])
    titles = [" ".join(rng.choices(WORDS, k=6)).capitalize() for _ in range(articles)]
    texts = [" ".join(rng.choices(WORDS, k=60)) for _ in titles]
    section_of = rng.choices(range(len(SECTIONS)), [8, 5, 4, 2, 4, 1], k=articles)
    tags_of = [rng.sample(range(tags), rng.randint(1, 3)) for _ in titles]
    menu = "".join(f'<li><a href="{section_url(n)}">{name}</a></li>' for n, name in enumerate(SECTIONS))

    def page(name, body):
        top = f'<title>{name} · Bugle</title><div id="top"><a href="/">Bugle</a><ul>{menu}</ul></div>'
        return f'{top}<div id="content"><h1>{name}</h1>{body}</div>'

    def teased(numbers, style=teasers):
        start, entry, end = TEASERS[style]
        return (
            start
            + "".join(entry.format(url=article_url(n), title=titles[n], lead=texts[n][:80]) for n in numbers)
            + end
        )

    def paged(url, name, numbers):
        starts = range(0, len(numbers) or 1, 10)
        urls = [url, *(later_url(url.removesuffix(".html").rstrip("/"), n + 1) for n in range(1, len(starts)))]
        pager = " ".join(f'<a href="{each}">{n}</a>' for n, each in enumerate(urls, 1))
        return {
            at: page(name, f"{teased(numbers[n : n + 10])}<p>{pager}</p>") for at, n in zip(urls, starts, strict=True)
        }

    pages = {"/": page("Latest", teased(range(20)))}
    for section, name in enumerate(SECTIONS):
        pages |= paged(section_url(section), name, [n for n in range(articles) if section_of[n] == section])
    for tag in range(tags):
        pages |= paged(tag_url(tag), WORDS[tag], [n for n in range(articles) if tag in tags_of[n]])
    for n, section in enumerate(section_of):
        above = f'<span><a href="{section_url(section)}">{SECTIONS[section]}</a></span>' * kicker
        labels = ", ".join(f'<a href="{tag_url(tag)}">{WORDS[tag]}</a>' for tag in tags_of[n])
        related = f"<div><h4>Related</h4>{teased(rng.sample(range(articles), 4), 'list')}</div>"
        pages[article_url(n)] = page(titles[n], f"{above}<p>{texts[n]}</p><p>Filed under {labels}</p>{related}")
    return pages, {article_url(n): section_url(section) for n, section in enumerate(section_of)}


@pytest.mark.parametrize(("tags", "kicker"), [(5, True), (30, False)])
@pytest.mark.parametrize("addresses", ADDRESSES)
@pytest.mark.parametrize("teasers", TEASERS)
def test_articles_land_under_their_section(teasers, addresses, tags, kicker):
    pages, sections = newspaper(teasers, addresses, tags, kicker)
    parents = parents_of(pages)
    assert sum(parents[url] == section for url, section in sections.items()) >= 0.92 * len(sections)
    assert {parents[section] for section in sections.values()} == {"/"}

"""Made-up news sites in many designs. They teach the classifier what manuals cannot: fronts, tags and teasers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from string import ascii_lowercase

LISTS = (
    ("<ul>", "<li>{link}</li>", "</ul>"),
    ("<ol>", "<li>{link} <time>12 May</time></li>", "</ol>"),
    ("<ul>", "<li><h3>{link}</h3><p>{summary}</p></li>", "</ul>"),
    ("<div>", "<article><h2>{link}</h2><p>{summary}</p></article>", "</div>"),
    ("<section>", '<div class="card">{picture}<h3>{link}</h3>{summary}</div>', "</section>"),
    ("<div>", "<p>{link}</p>", "</div>"),
    ("<div>", "{link} ", "</div>"),
)
FOLDERS: tuple[dict[str, str], ...] = (
    {},
    {"article": "a/"},
    {"article": "2026/03/", "tag": "tag/", "author": "author/", "archive": "archive/"},
    {"section": "section/", "article": "story/", "tag": "tag/", "author": "people/"},
    {"section": "category/", "tag": "tag/", "author": "author/", "archive": "2026/"},
    {"section": "category/", "article": "2026/03/", "tag": "tags/", "author": "authors/", "archive": "archives/"},
    {"section": "s/", "article": "a/", "tag": "t/", "author": "w/", "archive": "m/"},
)


@dataclass(eq=False)
class _Node:
    name: str
    url: str
    parent: "_Node | None" = None
    text: str = ""
    listed: list["_Node"] = field(default_factory=list)
    labels: list["_Node"] = field(default_factory=list)

    def link(self, text: str = "") -> str:
        return f'<a href="{self.url}">{text or self.name}</a>'


def news_site(seed: int) -> dict[str, str]:
    """HTML by URL, the home page first. Every page declares its parent in JSON-LD, which is no link."""
    return dict(_Newsroom(Random(seed)).pages())


class _Newsroom:
    def __init__(self, rng: Random) -> None:
        self.rng, self.count = rng, 0
        self.words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(3, 9))) for _ in range(600)]
        self.ending = rng.choice([".html", ".html", "/", "/index.html"])
        self.folders, self.semantic = rng.choice(FOLDERS), self.chance(0.6)
        self.home = _Node("The Daily", "/index.html")
        self.entrance = rng.choice(["menu", "menu", "menu", "side", "kicker", "directory"])  # to the sections
        self.directories = [self.node("directory", 1, self.home) for _ in range(2 * (self.entrance == "directory"))]
        above = self.directories[0] if self.directories else self.home
        self.sections = [self.node("section", rng.randint(1, 3), above) for _ in range(rng.randint(3, 10))]
        self.desks = [self.node("section", 1, rng.choice(self.sections)) for _ in range(rng.choice([0, 0, 0, 5]))]
        self.tags = [self.node("tag", rng.randint(1, 2)) for _ in range(rng.choice([4, 8, 15, 40]))]
        self.authors = [self.node("author", 2) for _ in range(rng.choice([0, 0, 0, 5, 14]))]
        self.archives = [self.node("archive", 1) for _ in range(rng.choice([0, 0, 1, 1, 3, 6]))]
        self.articles = self.write(rng.choice([40, 90, 200]))
        self.front, self.teasers, self.box = rng.choices(LISTS, k=3)
        self.menu = rng.choice([LISTS[0], LISTS[-1]])
        self.per_page, self.related = rng.choice([5, 10, 20]), rng.randint(2, 6)
        habits = "kicker most_read tag_cloud blocks same_home footer steps near submenu hot_tags river bylines"
        self.has = {habit: self.chance(0.4) for habit in habits.split()}
        self.has["kicker"] |= self.entrance != "menu"

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def phrase(self, length: int) -> str:
        return " ".join(self.rng.choices(self.words, k=length))

    def node(self, kind: str, length: int, parent: _Node | None = None) -> _Node:
        self.count += 1
        return _Node(self.phrase(length).title(), f"/{self.folders.get(kind, '')}{self.count:04}{self.ending}", parent)

    def write(self, count: int) -> list[_Node]:
        fronts, most_tags = self.sections + self.desks, self.rng.randint(1, 4)
        sizes, articles, beats = [self.rng.lognormvariate(0, 0.8) for _ in fronts], [], self.chance(0.5)
        for number in range(count):
            (section,) = self.rng.choices(fronts, sizes)
            article = self.node("article", self.rng.randint(2, 9), section)
            tags = self.tags[fronts.index(section) % 2 :: 2] if beats else self.tags
            article.labels = self.rng.sample(tags, min(len(tags), self.rng.randint(1, most_tags)))
            article.labels += self.rng.sample(self.authors, min(1, len(self.authors)))
            article.text = self.phrase(self.rng.randint(10, 80))
            above = [section.parent] if section in self.desks and section.parent else []
            month = [self.archives[number * len(self.archives) // count]] if self.archives else []
            for listing in (section, *above, *article.labels, *month):
                listing.listed.append(article)
            articles.append(article)
        return articles

    def listing(self, nodes: Sequence[_Node], style: Sequence[str]) -> str:
        entries = (style[1].format(link=n.link(), summary=n.text[:60], picture=n.link("<img>")) for n in nodes)
        return style[0] + "".join(entries) + style[2]

    def teased(self, articles: Sequence[_Node], style: Sequence[str]) -> str:
        if not self.has["bylines"]:
            return self.listing(articles, style)
        named = ([article.parent] * self.has["kicker"] + article.labels for article in articles)
        bylines = (" ".join(label.link() for label in labels if label) for labels in named)
        return "".join(f"{self.listing([a], style)}<p>{line}</p>" for a, line in zip(articles, bylines, strict=True))

    def part(self, tag: str, html: str) -> str:
        return f"<{tag}>{html}</{tag}>" if self.semantic else f'<div class="{tag[::-1]}">{html}</div>'

    def page(self, node: _Node, body: str, url: str = "") -> tuple[str, str]:
        sections = self.sections if self.entrance == "menu" else self.directories
        menu = [self.home, *sections, *self.archives[:1], *self.tags[: 3 * self.has["hot_tags"]]]
        top = self.listing(menu + self.desks * self.has["submenu"], self.menu)
        side = self.listing(self.articles[3:40:7], self.box) * self.has["most_read"]
        side += self.listing(self.tags[:15], LISTS[-1]) * self.has["tag_cloud"]
        side += self.listing(self.archives[1:], LISTS[0])
        side += self.listing(self.sections, LISTS[0]) * (self.entrance == "side")
        foot = self.listing(self.sections, LISTS[0]) * self.has["footer"]
        steps = [{"item": node.parent.url}] if node.parent else []
        trail = json.dumps({"@type": "BreadcrumbList", "itemListElement": steps})
        return f"https://news.example{url or node.url}", (
            f'<title>{node.name} | The Daily</title><script type="application/ld+json">{trail}</script>'
            f"{self.part('nav', top)}{self.part('main', f'<h1>{node.name}</h1>{body}')}"
            f"{self.part('aside', side)}{self.part('footer', foot)}"
        )

    def pages(self) -> Iterator[tuple[str, str]]:
        style = self.front if self.has["same_home"] else self.teasers
        if self.has["river"]:  # a blog's home page goes back to its first post
            self.home.listed = self.articles
            yield from self.paged(self.home, style, self.per_page)
        else:
            latest = self.teased(self.articles[: self.rng.choice([5, 12, 30])], style)
            blocks = (f"<h2>{front.link()}</h2>{self.listing(front.listed[:3], style)}" for front in self.sections)
            yield self.page(self.home, latest + "".join(blocks) * self.has["blocks"])
        for directory, fronts in zip(self.directories, (self.sections, self.tags), strict=False):
            yield self.page(directory, self.listing(fronts, self.menu))
        for front in self.sections + self.desks:
            yield from self.paged(front, self.front, self.per_page)
        style, length = self.teasers if self.chance(0.3) else self.front, self.rng.choice([self.per_page, 500])
        for front in self.tags + self.authors + self.archives:
            yield from self.paged(front, style, length)
        for number, article in enumerate(self.articles):
            yield self.page(article, self.story(article, self.articles[number - 1]))

    def paged(self, front: _Node, style: Sequence[str], length: int) -> Iterator[tuple[str, str]]:
        starts = range(0, len(front.listed) or 1, length)
        urls = [front.url, *(f"{front.url}?page={number + 1}" for number in range(1, len(starts)))]
        desks = self.listing([desk for desk in self.desks if desk.parent is front], self.menu)
        for number, start in enumerate(starts):
            pager = "".join(f'<a href="{url}">Older</a>' for url in urls[number + 1 : number + 2])
            entries = self.teased(front.listed[start : start + length], style)
            yield self.page(front, desks + entries + pager, urls[number])

    def story(self, article: _Node, before: _Node) -> str:
        assert article.parent
        pool = article.parent.listed if self.has["near"] else self.articles
        related = self.listing(self.rng.sample(pool, min(len(pool), self.related)), self.box)
        mention = self.rng.choice(self.articles).link(self.phrase(2)) * self.chance(0.3)
        return (
            f"<p>{article.parent.link()}</p>" * self.has["kicker"]
            + f"<p>{article.text} {mention} {self.phrase(5)}</p>"
            + self.listing(article.labels, self.menu)
            + self.part("aside", related)
            + f"<div>{before.link()}</div>" * self.has["steps"]
        )

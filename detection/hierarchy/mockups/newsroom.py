"""Made-up news sites, which teach the classifier what books cannot: fronts, tags and teasers."""

from collections.abc import Iterator, Sequence

from detection.hierarchy.mockups.parts import BULLETS, INLINE, LISTS, Mockup, Node, listing

FOLDERS: tuple[dict[str, str], ...] = (
    {},
    {},
    {"section": "?s=", "article": "?id=", "tag": "?k=", "author": "?w=", "archive": "?m="},
    {"article": "a/"},
    {"article": "2026/03/", "tag": "tag/", "author": "author/", "archive": "archive/"},
    {"section": "section/", "article": "story/", "tag": "tag/", "author": "people/"},
    {"section": "category/", "tag": "tag/", "author": "author/", "archive": "2026/"},
    {"section": "category/", "article": "2026/03/", "tag": "tags/", "author": "authors/", "archive": "archives/"},
    {"section": "s/", "article": "a/", "tag": "t/", "author": "w/", "archive": "m/"},
)


def news_site(seed: int) -> dict[str, str]:
    """HTML by URL, the home page first."""
    return dict(_Newsroom(seed).pages())


class _Newsroom(Mockup):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        rng, self.count = self.rng, 0
        self.ending, self.folders = rng.choice([".html", ".html", "/", "/index.html"]), rng.choice(FOLDERS)
        self.home = Node("The Daily", "/index.html")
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
        self.menu = rng.choice([BULLETS, INLINE])
        self.per_page, self.related = rng.choice([5, 10, 20]), rng.randint(2, 6)
        self.has = self.habits("kicker most_read tag_cloud blocks same_home footer steps near submenu hot_tags")
        self.has |= self.habits("river bylines numbered same_box")
        self.box = self.front if self.has["same_box"] else self.box
        self.has["kicker"] |= self.entrance != "menu"

    def node(self, kind: str, length: int, parent: Node | None = None) -> Node:
        self.count += 1
        start = self.folders.get(kind, "")
        return Node(self.phrase(length).title(), f"/{start}{self.count}{self.ending * ('?' not in start)}", parent)

    def write(self, count: int) -> list[Node]:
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
            for front in (section, *above, *article.labels, *month):
                front.listed.append(article)
            articles.append(article)
        return articles

    def teased(self, articles: Sequence[Node], style: Sequence[str]) -> str:
        if not self.has["bylines"]:
            return listing(articles, style)
        named = ([article.parent] * self.has["kicker"] + article.labels for article in articles)
        bylines = (" ".join(label.link() for label in labels if label) for labels in named)
        return "".join(f"{listing([a], style)}<p>{line}</p>" for a, line in zip(articles, bylines, strict=True))

    def page(self, node: Node, body: str, url: str = "") -> tuple[str, str]:
        sections = self.sections if self.entrance == "menu" else self.directories
        menu = [self.home, *sections, *self.archives[:1], *self.tags[: 3 * self.has["hot_tags"]]]
        top = listing(menu + self.desks * self.has["submenu"], self.menu)
        side = listing(self.articles[3:40:7], self.box) * self.has["most_read"]
        side += listing(self.tags[:15], INLINE) * self.has["tag_cloud"]
        side += listing(self.archives[1:], BULLETS)
        side += listing(self.sections, BULLETS) * (self.entrance == "side")
        foot = listing(self.sections, BULLETS) * self.has["footer"]
        return f"https://news.example{url or node.url}", self.document(node, top, body, side, foot)

    def pages(self) -> Iterator[tuple[str, str]]:
        style = self.front if self.has["same_home"] else self.teasers
        if self.has["river"]:  # a blog's home page goes back to its first post
            self.home.listed = self.articles
            yield from self.paged(self.home, style, self.per_page)
        else:
            latest = self.teased(self.articles[: self.rng.choice([5, 12, 30])], style)
            blocks = (f"<h2>{front.link()}</h2>{listing(front.listed[:3], style)}" for front in self.sections)
            yield self.page(self.home, latest + "".join(blocks) * self.has["blocks"])
        for directory, fronts in zip(self.directories, (self.sections, self.tags), strict=False):
            yield self.page(directory, listing(fronts, self.menu))
        for front in self.sections + self.desks:
            yield from self.paged(front, self.front, self.per_page)
        style, length = self.teasers if self.chance(0.3) else self.front, self.rng.choice([self.per_page, 500])
        for front in self.tags + self.authors + self.archives:
            yield from self.paged(front, style, length)
        for number, article in enumerate(self.articles):
            yield self.page(article, self.story(article, self.articles[number - 1]))

    def paged(self, front: Node, style: Sequence[str], length: int) -> Iterator[tuple[str, str]]:
        starts = range(0, len(front.listed) or 1, length)
        later = front.url + ("&" if "?" in front.url else "?")
        urls = [front.url, *(f"{later}page={number + 1}" for number in range(1, len(starts)))]
        desks = listing([desk for desk in self.desks if desk.parent is front], self.menu)
        for number, start in enumerate(starts):
            pager = "".join(f'<a href="{url}">Older</a>' for url in urls[number + 1 : number + 2])
            if self.has["numbered"]:
                pager = " ".join(f'<a href="{url}">{place}</a>' for place, url in enumerate(urls, 1))
            entries = self.teased(front.listed[start : start + length], style)
            yield self.page(front, desks + entries + pager, urls[number])

    def story(self, article: Node, before: Node) -> str:
        assert article.parent
        pool = article.parent.listed if self.has["near"] else self.articles
        related = listing(self.rng.sample(pool, min(len(pool), self.related)), self.box)
        mention = self.rng.choice(self.articles).link(self.phrase(2)) * self.chance(0.3)
        return (
            f"<p>{article.parent.link()}</p>" * self.has["kicker"]
            + f"<p>{article.text} {mention} {self.phrase(5)}</p>"
            + listing(article.labels, self.menu)
            + self.part("aside", related)
            + f"<div>{before.link()}</div>" * self.has["steps"]
        )

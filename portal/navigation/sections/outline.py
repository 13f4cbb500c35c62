"""A stored tree in memory, with editors' moves applied and its pages matched to articles."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import BooleanField, ExpressionWrapper, Q

from portal.articles.models import Article, ArticleUrl
from portal.intake.bulk import among
from portal.navigation.models import SiteTree
from portal.navigation.sections.keys import INDEX, host_of, key_of


@dataclass(eq=False, slots=True)
class Node:
    id: int
    key: str
    url: str
    name: str
    confidence: float
    paging: bool
    parent: "Node | None" = None
    children: "list[Node]" = field(default_factory=list)  # without the pages that only continue this one
    moved: bool = False
    is_article: bool = False  # known as one, by its title; a click alone does not tell
    withdrawn: bool = False
    size: int = 0  # pages under it

    def ancestors(self) -> "Iterator[Node]":
        """Nearest first."""
        node = self.parent
        while node:
            yield node
            node = node.parent

    def holds(self, other: "Node") -> bool:
        return other is self or self in other.ancestors()

    @property
    def is_section(self) -> bool:
        return bool(self.parent and self.children and not self.is_article)

    @property
    def section(self) -> "Node | None":
        """The nearest section above it."""
        return next((node for node in self.ancestors() if node.is_section), None)


class Outline:
    def __init__(self, tree: SiteTree) -> None:
        self.tree = tree
        fields = ("pk", "key", "url", "name", "confidence", "paging")
        rows = list(tree.pages.order_by("pk").values_list(*fields, "found_under"))
        by_key = {row[1]: Node(*row[:-1]) for row in rows}
        self.nodes = {node.id: node for node in by_key.values()}
        for node, row in zip(by_key.values(), rows, strict=True):
            node.parent = by_key.get(row[-1])
        self._move(by_key)
        self.home = next((node for node in by_key.values() if not node.parent), None)
        self.articles = self._match(by_key)
        for node in by_key.values():
            if node.parent and not node.paging:
                node.parent.children.append(node)
        for _, node in reversed(list(self.walk())):
            node.size = sum(child.size + 1 for child in node.children)
        self.sections = [node for _, node in self.walk() if node.is_section]
        self._named = {node.name.casefold(): node for node in reversed(self.sections)}

    def _match(self, by_key: dict[str, Node]) -> dict[int, Node]:
        titled = ExpressionWrapper(Q(article__kind=Article.Kind.ARTICLE) & ~Q(article__title=""), BooleanField())
        known = ArticleUrl.objects.filter(key__in=among([key + end for key in by_key for end in ("", INDEX)]))
        rows = known.order_by("-pk").values_list("key", "article", titled, "article__visibility")
        articles = {}
        for key, pk, is_article, visibility in rows:
            node = articles[pk] = by_key.get(key) or by_key[key.removesuffix(INDEX)]
            node.is_article, node.withdrawn = is_article, visibility == Article.Visibility.WITHDRAWN
        return articles

    def place_of(self, article: int, url: str, section: str) -> Node | None:
        """An article's own page. One of this site that no crawl has seen yet counts for the section that it names."""
        if node := self.articles.get(article):
            return node
        if self.home and f".{host_of(key_of(url))}".endswith(f".{host_of(self.home.key)}"):
            return self._named.get(section.casefold(), self.home)
        return None

    def _move(self, by_key: dict[str, Node]) -> None:
        """One move can make room for another, so those that would close a loop are tried again."""
        moves = self.tree.moves.order_by("made").values_list("page", "parent")
        waiting = [(by_key[page], by_key[parent]) for page, parent in moves if page in by_key and parent in by_key]
        while waiting:
            for page, parent in waiting:
                if not page.holds(parent):
                    page.parent, page.moved = parent, True
            if waiting == (waiting := [(page, parent) for page, parent in waiting if not page.moved]):
                break

    def walk(self) -> Iterator[tuple[int, Node]]:
        """Each page with its depth, followed by all that it holds."""
        waiting = [(0, self.home)] if self.home else []
        while waiting:
            depth, node = waiting.pop()
            yield depth, node
            waiting += [(depth + 1, child) for child in reversed(node.children)]

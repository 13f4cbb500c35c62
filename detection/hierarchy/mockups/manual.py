"""Made-up manuals in folders: side bars that show the whole site, and indexes that list every page again."""

from collections.abc import Iterator, Sequence

from detection.hierarchy.mockups.parts import BULLETS, INLINE, LISTS, Mockup, Node, listing


def manual_site(seed: int) -> dict[str, str]:
    """HTML by URL, the home page first."""
    return {f"https://docs.example{node.url}": html for node, html in _Manual(seed).pages()}


class _Manual(Mockup):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        rng = self.rng
        self.side = rng.choice(["whole", "branch", "top", "none", "none"])
        self.has = self.habits("steps bar indexes kinds bare_fronts boxed") | {"indexes": self.chance(0.7)}
        self.has["bare_fronts"] &= self.side in ("whole", "branch")
        self.front = rng.choice(["", "", "index.html", "summary.html"])  # the file that fronts a folder
        self.leaf, self.style = rng.choice([".html", ".html", "/"]), rng.choice(LISTS)
        self.home = Node("Manual", "/index.html")
        self.order = [self.home, *self.grow(self.home, "/", rng.choice([1, 1, 2]))]
        self.leaves = [node for node in self.order if not node.listed]
        self.indexes = [Node(self.phrase(1), f"/{n}.html") for n in range(3 * self.has["indexes"])]

    def grow(self, parent: Node, folder: str, levels: int) -> Iterator[Node]:
        for number in range(self.rng.randint(3, 7 if levels else 12)):
            name, text = self.phrase(self.rng.randint(1, 3)), self.phrase(self.rng.randint(10, 80))
            path, holds = f"{folder}{name.replace(' ', '-')}", levels and self.chance(0.4 if number else 1)
            node = Node(name.title(), f"{path}/{self.front}" if holds else path + self.leaf, parent, text)
            parent.listed.append(node)
            yield node
            if holds:
                yield from self.grow(node, path + "/", levels - 1)

    def outline(self, nodes: Sequence[Node], opened: Sequence[Node]) -> str:
        entries = (node.link() + (self.outline(node.listed, opened) if node in opened else "") for node in nodes)
        return "<ul>" + "".join(f"<li>{entry}</li>" for entry in entries) + "</ul>" if nodes else ""

    def page(self, node: Node, body: str) -> tuple[Node, str]:
        branch = [node]
        while branch[-1].parent:
            branch.append(branch[-1].parent)
        opened = {"whole": self.order, "branch": branch, "top": []}.get(self.side)
        side = "" if opened is None else self.outline(self.home.listed, opened)
        top = listing([self.home, *branch[1:2] * self.has["bar"], *self.indexes[:1]], BULLETS)
        place = self.order.index(node) if node in self.order else 0
        steps = f'<a rel="prev" href="{self.order[place - 1].url}">Back</a>' * bool(place)
        steps += "".join(f'<a rel="next" href="{after.url}">{after.name}</a>' for after in self.order[place + 1 :][:1])
        return node, self.document(node, top, body, side, steps * self.has["steps"])

    def pages(self) -> Iterator[tuple[Node, str]]:
        for node in self.order:
            cited = self.rng.sample(self.order, self.rng.randint(0, 4))
            text = f"<p>{node.text} {' and '.join(other.link() for other in cited)} {self.phrase(5)}</p>"
            body = text + listing(node.listed, self.style) * (not self.has["bare_fronts"])
            yield self.page(node, f"<ul><li>{body}</ul>" if self.has["boxed"] else body)
        by_name = sorted(self.leaves, key=lambda node: node.name)
        kinds = listing(by_name[2:], BULLETS) if self.has["kinds"] else listing(by_name, INLINE)
        others = listing(self.indexes, INLINE) + listing(by_name, self.rng.choice(LISTS))
        bodies = others, f"<ul><li>Kinds{kinds}</ul>", listing(by_name[:: self.rng.randint(1, 5)], self.style)
        yield from map(self.page, self.indexes, bodies)

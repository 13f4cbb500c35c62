"""What every made-up site is built from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from string import ascii_lowercase

LISTS = (  # how a list starts, each entry, and how it ends
    ("<ul>", "<li>{link}</li>", "</ul>"),
    ("<ul>", "<li>{link}</li>", "</ul>"),
    ("<ol>", "<li>{link} <time>12 May</time></li>", "</ol>"),
    ("<ul>", "<li><h3>{link}</h3><p>{summary}</p></li>", "</ul>"),
    ("<div>", "<article><h2>{link}</h2><p>{summary}</p></article>", "</div>"),
    ("<section>", '<div class="card">{picture}<h3>{link}</h3>{summary}</div>', "</section>"),
    ("<section>", "<div>{whole}</div>", "</section>"),
    ("<table>", "<tr><th>{link}</th><td>{summary}</td></tr>", "</table>"),
    ("<div>", "<p>{link}</p>", "</div>"),
    ("<div>", "{link} ", "</div>"),
)
BULLETS, INLINE = LISTS[0], LISTS[-1]


@dataclass(eq=False)
class Node:
    name: str
    url: str
    parent: "Node | None" = None
    text: str = ""
    listed: list["Node"] = field(default_factory=list)
    labels: list["Node"] = field(default_factory=list)

    def link(self, text: str = "") -> str:
        return f'<a href="{self.url}">{text or self.name}</a>'


def listing(nodes: Sequence[Node], style: Sequence[str]) -> str:
    def entry(node: Node) -> str:
        summary = node.text[:60]
        whole = node.link(f"<h3>{node.name}</h3> {summary}")
        return style[1].format(link=node.link(), summary=summary, picture=node.link("<img>"), whole=whole)

    return style[0] + "".join(map(entry, nodes)) + style[2]


class Mockup:
    def __init__(self, seed: int) -> None:
        self.rng = rng = Random(seed)
        self.words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(3, 9))) for _ in range(600)]
        self.wrapper = rng.choice(["<{0}>{1}</{0}>", "<{0}>{1}</{0}>", '<div class="x{0}">{1}</div>', "<div>{1}</div>"])

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def habits(self, names: str) -> dict[str, bool]:
        return {name: self.chance(0.4) for name in names.split()}

    def phrase(self, length: int) -> str:
        return " ".join(self.rng.choices(self.words, k=length))

    def part(self, tag: str, html: str) -> str:
        return self.wrapper.format(tag, html)

    def document(self, node: Node, top: str, body: str, side: str, foot: str) -> str:
        """It declares its parent in JSON-LD, which is no link."""
        steps = [{"item": node.parent.url}] if node.parent else []
        trail = json.dumps({"@type": "BreadcrumbList", "itemListElement": steps})
        return (
            f'<title>{node.name} | The Daily</title><script type="application/ld+json">{trail}</script>'
            f"{self.part('nav', top)}{self.part('main', f'<h1>{node.name}</h1>{body}')}"
            f"{self.part('aside', side)}{self.part('footer', foot)}"
        )

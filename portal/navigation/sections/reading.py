"""A tree with the readers and topics of each of its pages."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from django.utils.encoding import iri_to_uri

from portal.mining.models import Run
from portal.mining.reading import ShownTopic
from portal.navigation.models import SiteTree
from portal.navigation.sections.outline import Node, Outline
from portal.navigation.topics import topics_beside

SITEMAPS = "http://www.sitemaps.org/schemas/sitemap/0.9"


class ShownTree(Outline):
    """`readers` and `topics` go by a page's id, and take in all that lies under the page."""

    def __init__(self, tree: SiteTree, run: Run | None) -> None:
        super().__init__(tree)
        self.run = run
        self.readers: Counter[int] = Counter(dict(self._readers(run)) if run and self.home else {})
        self.topics: defaultdict[int, list[ShownTopic]] = defaultdict(list)
        for topic in topics_beside(run) if run else []:
            if section := self._section_of(topic):
                for holder in (section, *section.ancestors()):
                    self.topics[holder.id].append(topic)

    def _readers(self, run: Run) -> list[tuple[int, int]]:
        stored = run.section_readers.filter(tree=self.tree, changed=self.tree.changed).first()
        if not stored:
            from portal.navigation.counting import Counted, Log, count_readers  # noqa: PLC0415 (SciPy is seldom needed)

            stored = count_readers(log := Log(run), self)
            Counted(log, sections=[stored]).store(run)
        return stored.readers

    def _section_of(self, topic: ShownTopic) -> Node | None:
        """Where most of its reading happens."""
        votes: Counter[Node] = Counter()
        for support in topic.articles:
            node = self.place_of(support.article.pk, support.article.url, support.article.section)
            if node and (section := node if node.is_section else node.section):
                votes[section] += support.readers + 1
        return max(votes, key=votes.__getitem__, default=None)

    def rows(self) -> Iterator[dict[str, Any]]:
        for depth, node in self.walk():
            yield {
                "id": node.id,
                "parent": node.parent and node.parent.id,
                "depth": depth,
                "url": node.url,
                "name": node.name,
                "is_section": node.is_section,
                "moved": node.moved,
                "confidence": round(node.confidence, 3),
                "pages": node.size,
                "readers": self.readers[node.id],
                "topics": [topic.id for topic in self.topics.get(node.id, ())],
            }


def sitemap(outline: Outline) -> bytes:
    """Each section is followed by its pages, and priority falls with depth."""
    urlset = ElementTree.Element("urlset", xmlns=SITEMAPS)
    for depth, node in outline.walk():
        if not node.withdrawn:
            entry = ElementTree.SubElement(urlset, "url")
            ElementTree.SubElement(entry, "loc").text = iri_to_uri(node.url)
            ElementTree.SubElement(entry, "priority").text = f"{max(1 - depth / 5, 0.1):.1f}"
    ElementTree.indent(urlset)
    return ElementTree.tostring(urlset, "UTF-8", xml_declaration=True)

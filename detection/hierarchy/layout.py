"""Where an element sits in its page: in which list item, line and slot of the template."""

import re
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from selectolax.lexbor import LexborNode

LINES = frozenset({"p", "li", "dt", "dd", "td", "th", "div", "nav", "body", "h1", "h2", "h3", "h4", "h5", "h6"})
FURNITURE_TAGS = frozenset({"nav", "aside", "footer"})
FURNITURE = re.compile(r"\b(?:nav|menu|sidebar|footer|related|complementary|contentinfo)")
FONT_SIZES = {"h1": 2.0, "h2": 1.5, "h3": 1.17, "h5": 0.83, "h6": 0.67, "big": 1.2, "small": 0.83, "sup": 0.83}
STYLED_SIZE = re.compile(r"font-size:\s*(\d+(?:\.\d+)?)(px|pt|r?em|%)")
UNITS_PER_EM = {"px": 16, "pt": 12, "em": 1, "rem": 1, "%": 100}
FIRST_NAME = re.compile(r"[a-z_-]*")
DEEPEST_LINE = 100  # reading the text of every line would be quadratic under thousands of unclosed tags


@dataclass(slots=True)
class Item:
    """An entry of a list, which its first link names."""

    outer: "Item | None"
    depth: int
    lead: str | None = None


class Setting(NamedTuple):
    slot: int = 0  # a hash of the tags and classes above: equal for the same part of a template on any page
    level: int = 0
    item: Item | None = None
    line: LexborNode | None = None
    furniture: bool = False
    font_size: float = 1.0


class Layout:
    """The settings of one page's elements, each worked out once. Ask in document order."""

    def __init__(self) -> None:
        self._settings: dict[int, Setting] = {}
        self._terms: dict[int, Item] = {}
        self._lines: dict[int, str] = {}

    def setting(self, element: LexborNode) -> Setting:
        unknown = []
        node: LexborNode | None = element
        while node is not None and node.mem_id not in self._settings:
            unknown.append(node)
            node = node.parent
        setting = Setting() if node is None else self._settings[node.mem_id]
        for node in reversed(unknown):
            setting = self._settings[node.mem_id] = self._within(setting, node)
        return setting

    def line(self, setting: Setting) -> str:
        """The text of the paragraph, cell or item around an element."""
        if setting.line is None:
            return ""
        if (text := self._lines.get(key := setting.line.mem_id)) is None:
            text = self._lines[key] = " ".join(setting.line.text().split())
        return text

    def _within(self, outer: Setting, node: LexborNode) -> Setting:
        tag = node.tag or ""
        attributes = node.attributes if outer.level > 2 else {}  # classes of <html> and <body> describe the page
        slot, furniture, size = tag, outer.furniture or tag in FURNITURE_TAGS, FONT_SIZES.get(tag, outer.font_size)
        if attributes:
            classes = (attributes.get("class") or "").lower()
            slot += FIRST_NAME.findall(classes)[0]
            furniture = furniture or bool(FURNITURE.match(classes) or FURNITURE.match(attributes.get("role") or ""))
            if styled := STYLED_SIZE.search(attributes.get("style") or ""):
                size = float(styled[1]) / UNITS_PER_EM[styled[2]]
        item = outer.item
        if tag in ("li", "dt"):
            item = Item(item, item.depth + 1 if item else 1)
        if tag == "dt":
            self._terms[outer.slot] = item  # type: ignore[assignment]
        elif tag == "dd":
            item = self._terms.get(outer.slot, item)
        line = node if tag in LINES and outer.level < DEEPEST_LINE else outer.line
        return Setting(crc32(slot.encode(), outer.slot), outer.level + 1, item, line, furniture, size)

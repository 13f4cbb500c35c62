"""From a folder or an address to a tree."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from detection.hierarchy.hierarchy import build_hierarchy
from detection.hierarchy.model import SHIPPED, Model, ModelError
from detection.hierarchy.names import page_names
from detection.hierarchy.site import HOME, join_pages
from detection.hierarchy.trees import NO_PARENT
from portal.navigation.sections.folder import name_of
from portal.navigation.sections.haul import Haul, SiteError


@dataclass(frozen=True)
class Placed:
    url: str
    name: str
    parent: str  # a URL; empty for the home page
    confidence: float
    paging: bool  # it only continues its parent's list


@dataclass(frozen=True)
class Built:
    pages: list[Placed]  # the home page first
    left_out: list[dict[str, Any]]


def read_model(file: Path | None = None) -> Model:
    try:
        return Model.from_json((file or SHIPPED).read_bytes())
    except OSError as error:
        raise SiteError(f"{file} cannot be read: {error.strerror}.") from error
    except ModelError as error:
        raise SiteError(f"{file}: {error}") from error


def build(haul: Haul, method: str = "dmst", model: Model | None = None) -> Built:
    site = join_pages(haul.pages)
    try:
        hierarchy = build_hierarchy(site, model or read_model(), method)
    except ModelError as error:
        raise SiteError(str(error)) from error
    placed = []
    for number, (page, name) in enumerate(zip(haul.pages, page_names(haul.pages), strict=True)):
        parent = hierarchy.parents[number]
        if parent == NO_PARENT and number != HOME:
            haul.left_out["unreachable"].append(name_of(page.url))
        else:
            above = "" if number == HOME else haul.pages[parent].url
            paging = bool(site.first_page[number] != number)
            placed.append(Placed(page.url, name, above, float(hierarchy.confidence[number]), paging))
    return Built(placed, haul.account())

"""Sites written as HTML by path, the home page first."""

from detection.hierarchy.hierarchy import build_hierarchy
from detection.hierarchy.model import SHIPPED, Model
from detection.hierarchy.pages import read_page
from detection.hierarchy.site import join_pages

HOST = "https://news.example"
MODEL = Model.from_json(SHIPPED.read_bytes())


def site_of(pages):
    return join_pages([read_page(HOST + path, html) for path, html in pages.items()])


def parents_of(pages, method="dmst"):
    paths = list(pages)
    parents = build_hierarchy(site_of(pages), MODEL, method).parents
    return {path: paths[parent] for path, parent in zip(paths, parents, strict=True) if parent >= 0}


def listing(*paths):
    return "<ul>" + "".join(f'<li><a href="{path}">{path.strip("/")}</a></li>' for path in paths) + "</ul>"

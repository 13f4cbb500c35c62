"""Keep saved trees up to date."""

import logging
from contextlib import suppress
from pathlib import Path

from django.utils import timezone

from portal.base.locks import Busy, exclusive
from portal.navigation.models import SiteTree
from portal.navigation.sections.building import build
from portal.navigation.sections.folder import NOWHERE, read_folder
from portal.navigation.sections.haul import Haul, SiteError
from portal.navigation.sections.storing import store_tree

log = logging.getLogger(__name__)


def gather(tree: SiteTree) -> Haul:
    if tree.folder:
        base = tree.home.removesuffix("index.html").rstrip("/") + "/" if tree.home else NOWHERE
        return read_folder(Path(tree.folder), tree.max_pages, base)
    from portal.navigation.sections.crawl import crawl  # noqa: PLC0415 (a folder needs no HTTP client)

    return crawl(tree.home, tree.max_pages, tree.max_depth)


def refresh_if_due(pk: int) -> None:
    """A crawl that fails leaves the last tree as it was, with the cause beside it."""
    with suppress(Busy), exclusive(f"crawl {pk}", wait=False):
        rows, started = SiteTree.objects.filter(pk=pk), timezone.now()
        if not (tree := rows.first()) or not tree.is_due():
            return
        try:
            haul = gather(tree)
            failed = len(haul.left_out["unreadable"]) + len(haul.left_out["robots"])
            if failed > len(haul.pages) and 2 * len(haul.pages) < tree.pages.count():
                raise SiteError(f"{failed:,} pages could not be read, and only {len(haul.pages):,} could.")
            store_tree(tree, build(haul, tree.method))
        except Exception as error:
            if not isinstance(error, SiteError):
                log.exception("The crawl of %s failed", tree)
            rows.update(tried=timezone.now(), error=str(error) or type(error).__name__)
        rows.filter(requested__lte=started).update(requested=None)

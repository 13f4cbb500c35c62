"""Writes to a tree: a new crawl, editors' moves, and the sections that articles take from it."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from detection.text.analyser import tidy
from portal.articles.models import Article
from portal.base.locks import exclusive
from portal.intake.bulk import among
from portal.navigation.models import Filing, SitePage, SiteTree
from portal.navigation.sections.haul import SiteError
from portal.navigation.sections.keys import key_of
from portal.navigation.sections.outline import Outline

if TYPE_CHECKING:
    from portal.navigation.sections.building import Built

BATCH = 2000


def store_tree(tree: SiteTree, built: "Built") -> None:
    pages = _rows(tree, built)
    with exclusive(f"tree {tree.pk}"), transaction.atomic():
        gone = [pk for pk, key in tree.pages.values_list("pk", "key") if key not in pages]
        tree.pages.filter(pk__in=among(gone)).delete()
        SitePage.objects.bulk_create(
            pages.values(),
            batch_size=BATCH,
            update_conflicts=True,
            unique_fields=["tree", "key"],
            update_fields=["url", "name", "found_under", "confidence", "paging"],
        )
        now = timezone.now()
        SiteTree.objects.filter(pk=tree.pk).update(built=now, tried=now, changed=now, error="", left_out=built.left_out)
    file_articles(tree)


def _rows(tree: SiteTree, built: "Built") -> dict[str, SitePage]:
    """Parents first, so that where two addresses are one page, the higher place wins and no loop can form."""
    children = defaultdict(list)
    for page in built.pages:
        children[page.parent].append(page)
    rows: dict[str, SitePage] = {}
    waiting = [(page, "") for page in children[""]]
    for page, above in waiting:  # grows as it goes
        key = key_of(page.url) or above
        if key not in rows:
            fields = {"name": tidy(page.name), "confidence": page.confidence, "paging": page.paging}
            rows[key] = SitePage(tree=tree, key=key, url=page.url, found_under=above, **fields)
        waiting += [(child, key) for child in children[page.url]]
    return rows


def move_page(user: Any, tree: SiteTree, page: int, parent: int | None) -> None:
    """Put a page under another, or with no `parent` back where its links place it."""
    with exclusive(f"tree {tree.pk}"):
        nodes = Outline(tree).nodes
        if page not in nodes or (parent is not None and parent not in nodes):
            raise SiteError(_("That page is no longer in the tree."))
        if parent is None:
            tree.moves.filter(page=nodes[page].key).delete()
        elif nodes[page].holds(nodes[parent]):
            raise SiteError(_("A page cannot go under itself or under a page that it holds."))
        else:
            tree.moves.update_or_create(page=nodes[page].key, defaults={"parent": nodes[parent].key, "by": user})
        SiteTree.objects.filter(pk=tree.pk).update(changed=timezone.now())
        file_articles(tree)


def file_articles(tree: SiteTree) -> None:
    """Give articles their section in the tree. One that came from the publisher or an admin is never replaced."""
    wanted = {}
    for pk, node in Outline(tree).articles.items():
        if not node.is_section and not node.paging:
            wanted[pk] = section.name[:200] if (section := node.section) else ""
    ours = Article.objects.filter(Q(section="") | Q(section=F("filing__section")), pk__in=among(list(wanted)))
    changes = defaultdict(list)
    for pk, current in ours.values_list("pk", "section"):
        if wanted[pk] != current:
            changes[current, wanted[pk]].append(pk)
    for (current, name), ids in changes.items():
        with transaction.atomic():
            Article.objects.filter(pk__in=among(ids), section=current).update(section=name)
            Filing.objects.filter(pk__in=among(ids)).delete()
            Filing.objects.bulk_create((Filing(pk=pk, section=name) for pk in ids), BATCH, ignore_conflicts=True)

"""A site's tree, with readers and topics."""

from dataclasses import dataclass, field

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from portal.base.roles import Role, allow
from portal.editor.scope import Scope, scoped
from portal.editor.tables import csv_response, wanted_table
from portal.mining.reading import ShownTopic
from portal.navigation.models import SiteTree
from portal.navigation.paths import PATHS
from portal.navigation.sections.haul import REASONS
from portal.navigation.sections.outline import Node, Outline
from portal.navigation.sections.reading import ShownTree, sitemap
from portal.navigation.tasks import request_crawl

PAGE = 40  # entries at the top of the tree
BELOW = 140  # entries folded inside them, which bounds the page's weight
LEVELS, OF_EACH, ASIDE = 4, 8, 6
UNSURE = 0.6
COLUMNS = ["id", "parent", "depth", "url", "name", "is_section", "moved", "confidence", "pages", "readers", "topics"]


class TreeForm(forms.Form):
    site = forms.ModelChoiceField(SiteTree.objects.all(), label=_("Site"), empty_label=None, required=False)
    q = forms.CharField(label=_("Find a page"), max_length=200, required=False, widget=forms.SearchInput)
    under = forms.IntegerField(required=False)


@dataclass
class Branch:
    node: Node
    readers: int
    topics: list[ShownTopic]
    shown: "list[Branch]" = field(default_factory=list)

    @property
    def more(self) -> int:
        return len(self.node.children) - len(self.shown)


@scoped(PATHS)
def sections(request: HttpRequest, scope: Scope) -> HttpResponse:
    form, trees = TreeForm(request.GET), list(SiteTree.objects.all())
    form.is_valid()
    context = {"scope": scope, "form": form, "several": len(trees) > 1}
    tree = context["tree"] = form.cleaned_data.get("site") or next(iter(trees), None)
    shown = tree and ShownTree(tree, scope.run)
    if not shown or not shown.home:
        return render(request, "editor/navigation/sections.html", context)
    if wanted_table(request):
        rows = (row | {"topics": " ".join(map(str, row["topics"]))} for row in shown.rows())
        return csv_response("sections", COLUMNS, ([row[name] for name in COLUMNS] for row in rows))
    root = shown.nodes.get(form.cleaned_data.get("under") or 0, shown.home)
    words = form.cleaned_data.get("q", "").casefold().split()
    pages = [node for _depth, node in shown.walk() if node.parent]
    found = [node for node in pages if all(word in f"{node.name} {node.url}".casefold() for word in words)]
    page = Paginator(_ordered(shown, found if words else root.children), PAGE).get_page(request.GET.get("page"))
    unsure = [node for node in pages if node.confidence < UNSURE and not node.moved]
    context |= {
        "shown": shown,
        "root": _branch(shown, root),
        "trail": list(root.ancestors())[::-1],
        "searched": bool(words),
        "page": page,
        "branches": _unfold(shown, list(page)),
        "readers": shown.readers[shown.home.id],
        "unsure": _ordered(shown, unsure)[:ASIDE],
        "moved": [node for node in pages if node.moved][:PAGE],
        "left_out": [entry | {"reason": REASONS[entry["reason"]]} for entry in shown.tree.left_out],
    }
    return render(request, "editor/navigation/sections.html", context)


def _ordered(shown: ShownTree, nodes: list[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: (not node.is_section, -shown.readers[node.id], -node.size))


def _branch(shown: ShownTree, node: Node) -> Branch:
    return Branch(node, shown.readers[node.id], shown.topics.get(node.id, []))


def _unfold(shown: ShownTree, nodes: list[Node]) -> list[Branch]:
    """Level by level, each branch gets an equal part of the room that is left."""
    top = level = [_branch(shown, node) for node in nodes]
    room = BELOW
    for _depth in range(LEVELS):
        level = [branch for branch in level if branch.node.children][:room]
        for branch in level:
            each = min(room // len(level), OF_EACH)
            branch.shown = [_branch(shown, child) for child in _ordered(shown, branch.node.children)[:each]]
        level = [child for branch in level for child in branch.shown]
        room -= len(level)
    return top


@allow(Role.EDITOR)
def sitemap_file(request: HttpRequest, pk: int) -> HttpResponse:
    tree = get_object_or_404(SiteTree.objects.exclude(built=None), pk=pk)
    headers = {"Content-Disposition": 'attachment; filename="sitemap.xml"'}
    return HttpResponse(sitemap(Outline(tree)), "application/xml", headers=headers)


@allow(Role.EDITOR)
@require_POST
def crawl(request: HttpRequest, pk: int) -> HttpResponse:
    request_crawl(get_object_or_404(SiteTree, pk=pk))
    messages.success(request, _("The site will be read again. Pages that editors moved stay where they are."))
    return redirect(reverse("editor:sections", query={"site": pk}))

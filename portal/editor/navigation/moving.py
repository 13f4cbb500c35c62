"""Putting a page in another place."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from portal.base.roles import Role, allow
from portal.navigation.models import SitePage
from portal.navigation.sections.haul import SiteError
from portal.navigation.sections.keys import key_of
from portal.navigation.sections.outline import Node, Outline
from portal.navigation.sections.storing import move_page

LISTED = 400


class MoveForm(forms.Form):
    parent = forms.IntegerField(label=_("Put it under"), widget=forms.Select, required=False)
    address = forms.CharField(
        label=_("Or under the page at"),
        required=False,
        help_text=_("The address of any page in the tree, such as a section that is still empty."),
    )

    def __init__(self, data: Any, outline: Outline, node: Node) -> None:
        super().__init__(data, initial={"parent": node.parent and node.parent.id})
        self.outline = outline
        listed = {outline.home, node.parent, *sorted(outline.sections, key=lambda section: -section.size)[:LISTED]}
        self.fields["parent"].widget.choices = [
            (other.id, "– " * min(depth, 6) + other.name[:80])
            for depth, other in outline.walk()
            if other in listed and not node.holds(other)
        ]

    def target(self) -> int:
        if address := self.cleaned_data["address"]:
            key = key_of(address if "://" in address else f"https://{address}")
            for other in self.outline.nodes.values():
                if other.key == key:
                    return other.id
            raise SiteError(_("No page in the tree has that address."))
        if self.cleaned_data["parent"] is None:
            raise SiteError(_("Choose where the page goes."))
        return self.cleaned_data["parent"]


@allow(Role.EDITOR)
def move(request: HttpRequest, pk: int) -> HttpResponse:
    tree = get_object_or_404(SitePage.objects.select_related("tree"), pk=pk).tree
    outline = Outline(tree)
    if not (node := outline.nodes.get(pk)) or not node.parent:
        raise Http404
    form = MoveForm(request.POST if request.method == "POST" else None, outline, node)
    if form.is_valid():
        try:
            parent = None if "undo" in request.POST else form.target()
            move_page(request.user, tree, pk, parent)
        except SiteError as error:
            form.add_error(None, str(error))
        else:
            said = _("“%(page)s” is moved.") if parent else _("“%(page)s” is back where its links place it.")
            messages.success(request, said % {"page": node.name[:200]})
            return redirect(reverse("editor:sections", query={"site": tree.pk} | ({"under": parent} if parent else {})))
    return render(request, "editor/navigation/move.html", {"tree": tree, "node": node, "form": form})

"""Taking articles away from readers, and giving them back."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from portal.articles.models import Article
from portal.base.roles import Role, allow
from portal.editor.finder import find_articles
from portal.editor.tables import csv_response, wanted_table

PAGE = 50


class Change(forms.Form):
    article = forms.ModelChoiceField(Article.objects.defer("text"))
    restore = forms.BooleanField(required=False)


@allow(Role.EDITOR)
def withdrawals(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _change(request, Change(request.POST))
        return redirect("editor:withdrawals")
    withdrawn = Article.objects.filter(visibility=Article.Visibility.WITHDRAWN).select_related("source").defer("text")
    withdrawn = withdrawn.order_by("-published", "pk")
    if wanted_table(request):
        columns = ["url", "title", "published"]
        return csv_response("withdrawn", columns, withdrawn.values_list(*columns))
    page = Paginator(withdrawn, PAGE).get_page(request.GET.get("page"))
    found = find_articles(request.GET.get("find", ""))
    return render(request, "editor/withdrawals.html", {"page": page, "found": found})


def _change(request: HttpRequest, form: Change) -> None:
    if not form.is_valid():
        messages.error(request, _("Choose an article that still exists."))
        return
    article = form.cleaned_data["article"]
    row = Article.objects.filter(pk=article.pk)
    if form.cleaned_data["restore"]:
        row.restore()
        messages.success(request, _("Restored “%(article)s”.") % {"article": article})
    else:
        row.withdraw()
        messages.success(request, _("Withdrew “%(article)s”.") % {"article": article})

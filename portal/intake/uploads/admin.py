"""Upload, preview, import. Only the pages are here; a worker does the reading."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from portal.activity.models import Reason
from portal.intake.models import Upload
from portal.intake.uploads.forms import TOO_LARGE, OptionsForm, UploadForm
from portal.intake.uploads.running import PREVIEWED
from portal.intake.uploads.staging import LARGEST_UPLOAD, contents, discard, stage
from portal.intake.uploads.tasks import start

_REASONS = dict(Reason.choices) | {
    "typing": _("Search that was still being typed"),
    "not_a_view": _("Request that is no page view"),
    "other_event": _("Event that is no search or click"),
}
_HEADINGS = {
    **{"instant": _("Time"), "username": _("User"), "query": _("Query"), "title": _("Title"), "url": _("URL")},
    **{"source": _("Source"), "section": _("Section"), "author": _("Author"), "text": _("Text")},
    **{"likes": _("Likes"), "reposts": _("Reposts")},
}
_FORM_BYTES = 2**16  # the rest of the request


@admin.register(Upload)
class UploadAdmin(admin.ModelAdmin):
    list_display = ["__str__", "kind", "state", "made"]
    actions = None

    def get_urls(self) -> list[Any]:
        guard = self.admin_site.admin_view
        return [
            # The check of the token reads the whole body, so it has to wait for the check of the size.
            path("add/", guard(csrf_exempt(self.add_view)), name="intake_upload_add"),
            path("<int:pk>/rejected.csv", guard(self.rejects), name="intake_upload_rejects"),
            *(url for url in super().get_urls() if url.name != "intake_upload_add"),
        ]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if int(request.META.get("CONTENT_LENGTH") or 0) > LARGEST_UPLOAD + _FORM_BYTES:
            return self._page(request, "add", _("Upload files"), 413, form=UploadForm(), refusal=TOO_LARGE)
        return csrf_protect(self._receive)(request)

    def _receive(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if not form.is_valid():
            return self._page(request, "add", _("Upload files"), form=form)
        upload = stage(form.cleaned_data["kind"], form.cleaned_data["file"])
        start(upload, Upload.State.CHECKING)
        return redirect("admin:intake_upload_change", upload.pk)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        upload = self._upload(request, object_id)
        form = OptionsForm(upload, request.POST if "_preview" in request.POST else None)
        undecided = upload.state in (Upload.State.READY, Upload.State.FAILED)
        if "_discard" in request.POST:
            discard(upload)
            return redirect("admin:intake_upload_changelist")
        if "_import" in request.POST and upload.state == Upload.State.READY:
            start(upload, Upload.State.IMPORTING)
        elif undecided and form.is_valid():
            start(upload, Upload.State.CHECKING, options={name: v for name, v in form.cleaned_data.items() if v})
        if request.method == "POST" and not form.errors:
            return redirect(request.path)
        context: dict[str, Any] = {"upload": upload, "form": form if undecided else None, "previewed": PREVIEWED}
        page = self._page(request, "upload", str(upload), **context, **_tables(upload.result))
        if upload.state in Upload.BUSY:
            page["Refresh"] = "2"
        return page

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:intake_upload_change", self._upload(request, object_id).pk)  # it has "Discard"

    def rejects(self, request: HttpRequest, pk: int) -> StreamingHttpResponse:
        headers = {"Content-Disposition": 'attachment; filename="rejected.csv"'}
        rows = contents(self._upload(request, str(pk)), None)
        return StreamingHttpResponse(rows, content_type="text/csv; charset=utf-8", headers=headers)

    def _upload(self, request: HttpRequest, object_id: str) -> Upload:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if upload := self.get_object(request, object_id):
            return upload
        raise Http404

    def _page(self, request: HttpRequest, name: str, title: Any, status: int = 200, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/intake/{name}.html", context, status=status)


def _tables(result: dict[str, Any]) -> dict[str, Any]:
    sample = result.get("sample", [])
    names = [name for name in _HEADINGS if any(row.get(name) for row in sample)]
    rows = [row | {"instant": row["instant"] and datetime.fromisoformat(row["instant"])} for row in sample]
    return {
        "headings": [_HEADINGS[name] for name in names],
        "sample": [[row.get(name) for name in names] for row in rows],
        "dropped": sorted(((n, _REASONS[reason]) for reason, n in result.get("dropped", {}).items()), reverse=True),
    }

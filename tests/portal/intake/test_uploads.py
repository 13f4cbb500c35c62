import gzip
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from portal.activity.models import Click
from portal.activity.signals import reader_erased
from portal.articles.models import Article, Post
from portal.intake.models import Piece, Upload
from portal.intake.uploads import running, staging
from portal.intake.uploads.running import advance
from portal.intake.uploads.tasks import tend_uploads
from tests.portal.intake.samples import CLICKS, STORED, request, stored_clicks, workbook

ADD = "/admin/intake/upload/add/"


@pytest.fixture
def act(admin_client):
    """Posts a form, does the worker's part, and gives the page that follows."""

    def post(url=None, **form):
        answer = admin_client.post(url or reverse("admin:intake_upload_change", args=[Upload.objects.get().pk]), form)
        for upload in Upload.objects.all():
            advance(upload.pk)
        return (admin_client.get(answer.url) if answer.status_code == 302 else answer).text

    return post


@pytest.fixture
def upload(act):
    def send(*contents, kind="clicks"):
        data = [content.encode() if isinstance(content, str) else content for content in contents]
        return act(ADD, kind=kind, file=[SimpleUploadedFile(f"log{n}", body) for n, body in enumerate(data, 1)])

    return send


def test_a_preview_stores_nothing_and_the_import_leaves_no_file(upload, act, monkeypatch):
    monkeypatch.setattr(staging, "PIECE", 50)
    page = upload(gzip.compress(CLICKS.encode()), "time,user,query\nnever,ben,<script>\n")
    assert "Zürich harbour fire" in page
    assert "9 Mar 2026, 08:15:00 UTC" in page
    assert "log2, line 2: time &quot;never&quot;: not a date" in page
    assert not Article.objects.exists()
    assert "<dt>Added</dt><dd>3</dd>" in act(_import="")
    assert stored_clicks() == STORED
    assert not Piece.objects.exclude(file=None).exists()


@pytest.mark.parametrize(
    ("kind", "model", "rows"),
    [
        ("articles", Article, [["url", "title"], ["https://news.example/1", "<script>One"]]),
        ("posts", Post, [["time", "text"], ["2026-03-09", "<script>One"]]),
    ],
)
def test_articles_and_posts(upload, act, kind, model, rows):
    assert "&lt;script&gt;One" in upload(workbook(rows), kind=kind)
    act(_import="")
    assert model.objects.count() == 1


def test_a_long_file_is_previewed_in_part_and_imported_whole(upload, act, monkeypatch):
    monkeypatch.setattr(running, "PREVIEWED", 2)
    page = upload(CLICKS)
    assert "The preview covers the first" in page
    assert "<dt>To add</dt><dd>2</dd>" in page
    act(_import="")
    assert Click.objects.count() == 3


def test_an_ambiguous_file_is_settled_without_uploading_it_again(upload, act):
    assert "no date settles" in upload("logged,user,url\n03/04/2026,anna,https://news.example/1\n") + act(
        _preview="", column="time=logged"
    )
    act(_import="")
    assert not Click.objects.exists()
    assert "is not a time zone" in act(_preview="", timezone="Mars")
    assert 'value="time=logged"' in act(_preview="", column="time=logged", date_order="dmy", timezone="Asia/Tokyo")
    act(_import="")
    assert stored_clicks()[0][0] == "2026-04-02 15:00:00"


def test_rejected_rows_can_be_downloaded_without_addresses_until_a_reader_is_erased(upload, act, admin_client):
    upload(
        request("/fire") + request("/site.css", "https://news.example/fire") + request("/late").replace("Mar", "Xyz")
    )
    assert "Image, script or other asset: 1" in act(_import="")
    url = reverse("admin:intake_upload_rejects", args=[Upload.objects.get().pk])
    table = admin_client.get(url).getvalue().decode()
    assert (table.count("https://news.example/late"), table.count("203.0.113")) == (1, 0)
    now = timezone.now()
    reader_erased.send(None, reader=1, queries=set(), articles=set(), first=now, last=now)
    assert admin_client.get(url).status_code == 404


def test_a_waiting_upload_shows_progress_and_refreshes(admin_client):
    page = admin_client.post(ADD, {"kind": "clicks", "file": SimpleUploadedFile("log", b"x")}, follow=True)
    assert ("<progress" in page.text, page["Refresh"]) == (True, "2")


def test_a_job_that_was_cut_off_is_taken_up_again_but_not_for_ever(upload, django_capture_on_commit_callbacks):
    upload(CLICKS)
    for attempts, state in [(3, Upload.State.FAILED), (2, Upload.State.DONE)]:
        Upload.objects.update(state=Upload.State.IMPORTING, attempts=attempts)
        with django_capture_on_commit_callbacks() as sent:
            tend_uploads()
        advance(Upload.objects.get().pk)
        assert (len(sent), Upload.objects.get().state) == (1, state)
    assert stored_clicks() == STORED


def test_uploads_are_deleted_when_discarded_or_a_day_old(upload, act):
    upload(CLICKS)
    act(_discard="")
    upload(CLICKS)
    tend_uploads()
    assert Upload.objects.update(made=timezone.now() - timedelta(hours=25)) == 1
    tend_uploads()
    assert not Piece.objects.exists()


def test_an_upload_past_the_limit_is_refused_before_it_is_read(admin_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    client.get(ADD)
    form = {"kind": "clicks", "file": SimpleUploadedFile("log", b"x")}
    answer = client.post(ADD, form, CONTENT_LENGTH=str(2 * staging.LARGEST_UPLOAD))
    assert (answer.status_code, "may have 500 MiB" in answer.text) == (413, True)
    assert client.post(ADD, form).status_code == 403  # it has no token
    assert not Upload.objects.exists()


def test_an_empty_file_is_refused_by_the_form(upload):
    assert "The submitted file is empty" in upload("")


def test_staff_without_the_permission_cannot_upload_or_look(upload, editor, editor_client):
    upload(CLICKS)
    editor.is_staff = True
    editor.save()
    for page in ("add/", f"{Upload.objects.get().pk}/change/", f"{Upload.objects.get().pk}/rejected.csv"):
        assert editor_client.get(f"/admin/intake/upload/{page}").status_code == 403

"""An admin's flows in Chromium. The pages that only a form leads to are audited here."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from portal.activity.models import Channel, Click
from portal.articles.models import Article
from portal.base.models import Site
from portal.intake.clicks import save_clicks
from portal.intake.models import Upload
from portal.intake.uploads.running import advance
from portal.mining import marks
from portal.mining.models import Mark, Topic, Tuning
from tests.portal.audit import audit
from tests.portal.editor.browsing import act_on_first_row, press, sign_in, watch
from tests.portal.factories import harbour_fire, mine


@pytest.fixture
def fire(live_server):
    now = timezone.now()
    articles, _strike = harbour_fire(now)
    mine(now)
    return articles


@pytest.fixture
def admin(new_page, live_server, admin_user):
    page = new_page(base_url=live_server.url)
    faults = watch(page, live_server)
    sign_in(page, live_server, admin_user)
    page.goto("/admin/")
    yield page
    assert faults == []


def task(page, name):
    page.get_by_label("Common tasks").get_by_role("link", name=name).click()


def test_a_threshold_is_previewed_then_saved(admin, fire):
    task(admin, "Tune the topics")
    admin.get_by_label("Seed threshold").fill("1")
    press(admin, "Preview before saving")
    expect(admin.locator(".tuning table").first.locator(".dropped")).to_have_count(2)
    assert Tuning.load().seed_threshold is None
    assert audit(admin) == []
    press(admin, "Save this tuning")
    expect(admin.locator(".messagelist .success")).to_be_visible()
    assert Tuning.load().seed_threshold == 1


def test_marks_suggest_a_threshold_and_a_move_toward_it_is_reversed(admin):
    now = timezone.now()
    for n in range(24):
        topic = Topic.objects.create(method="adaptive", first_seen=now, last_seen=now)
        Mark.objects.create(topic=topic, score=0.755 + n / 100, right=n >= 15)
    task(admin, "Tune the topics")
    expect(admin.locator(".tuning")).to_contain_text("Suggested: 0.90")
    assert audit(admin) == []
    admin.locator("#id_seed_threshold").fill("0.75")
    admin.get_by_label("Readjust by itself").check()
    press(admin, "Save")
    expect(admin.locator(".messagelist .success")).to_be_visible()
    marks.readjust(now)
    assert Tuning.load().seed_threshold == 0.8
    admin.get_by_role("link", name="Adjustments").click()
    act_on_first_row(admin, "Reverse")
    expect(admin.locator(".messagelist")).to_contain_text("Reversed")
    assert Tuning.load().seed_threshold == 0.75


def test_the_widget_is_turned_on_and_leads_a_reader_out_of_its_frame(admin, fire, new_page, live_server, folder_site):
    folder, address = folder_site
    task(admin, "Show readers what is trending")
    admin.get_by_label("Widget").check()
    press(admin, "Save")
    expect(admin.locator(".messagelist .success")).to_be_visible()
    admin.goto("/approvals/")
    (folder / "index.html").write_text(admin.locator("#embed").inner_text())
    Article.objects.filter(pk=fire[0].pk).update(url=f"{address}/index.html")
    reader = new_page()
    reader.goto(address)
    reader.frame_locator("iframe").get_by_role("link", name="fire").click()
    reader.wait_for_url(f"{live_server.url}/trending/*/")
    reader.get_by_role("link", name=fire[0].title).click()
    reader.wait_for_url(f"{address}/index.html")
    assert Click.objects.filter(channel=Channel.TRENDING).count() == 1


def test_a_file_is_uploaded_previewed_and_imported(admin):
    def work():
        expect(admin.get_by_label("Progress")).to_be_visible()
        advance(Upload.objects.get().pk)

    task(admin, "Upload a file")
    log = b"time,user,query,url\n2026-03-09T08:00Z,ann,harbour fire,https://news.example/1\nnever,ben,tram,\n"
    admin.get_by_label("Files:").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": log})
    press(admin, "Upload and preview")
    work()
    expect(admin.locator(".upload")).to_contain_text("line 3")
    assert audit(admin) == []
    assert not Click.objects.exists()
    press(admin, "Import")
    work()
    expect(admin.locator(".counts div").first).to_have_text("Added1")
    assert Click.objects.get().query == "harbour fire"


def test_a_reader_is_erased_after_a_question(admin):
    time = timezone.now() - timedelta(hours=1)
    save_clicks([{"time": time, "user": user, "url": "https://news.example/1"} for user in ("ines", "omar")])
    admin.goto("/admin/activity/click/?q=ines")
    act_on_first_row(admin, "Erase these rows’ readers")
    expect(admin.locator("#content")).to_contain_text("Erase readers")
    assert audit(admin) == []
    admin.locator("#content [type=submit]").click()
    expect(admin.locator(".messagelist")).to_contain_text("Erased")
    assert Click.objects.get().username == "omar"


def test_the_set_up_page_follows_a_new_site_by_itself(admin):
    task(admin, "Connect your site")
    expect(admin.locator("main")).to_contain_text("Nothing has arrived yet")
    assert audit(admin) == []
    admin.clock.install()
    admin.get_by_label("Own hosts").fill("news.example")
    press(admin, "Save")
    expect(admin.locator("#answers")).to_contain_text("Saved")
    assert Site.load().hosts == "news.example"
    harbour_fire(timezone.now() + timedelta(minutes=59))
    admin.clock.fast_forward("01:01")
    expect(admin.locator("main")).to_contain_text("Events are arriving")

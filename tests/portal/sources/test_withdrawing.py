import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from portal.articles.addresses import url_key
from portal.articles.models import Article, Source, fetch_again
from portal.intake.pages.fetching import fetch_due
from portal.mining import curation
from portal.mining.models import Publishing, Topic
from tests.portal.factories import article, command, harbour_fire, mine
from tests.portal.sources.feeds import follow, item, rss
from tests.system.browsing import sign_in

CHANGES = "admin:articles_article_changelist"


def post(client, path, body):
    return client.post(f"/api/v1/articles/{path}", body, content_type="application/json")


@pytest.fixture(params=["editor", "api", "admin", "410"])
def withdraw(request, web, editor_client, admin_client):
    def by_410(target):
        web.serve("/fire", status=410)
        fetch_again([target.pk])
        fetch_due()

    return {
        "editor": lambda target: editor_client.post("/withdrawn/", {"article": target.pk}),
        "api": lambda target: post(editor_client, "withdraw/", {"ids": [target.pk]}),
        "admin": lambda target: admin_client.post(
            reverse(CHANGES), {"action": "withdraw", "_selected_action": target.pk}
        ),
        "410": by_410,
    }[request.param]


def test_a_withdrawn_article_leaves_all_public_output_at_once_and_stays_out(withdraw, web, client, editor, tmp_path):
    now = timezone.now()
    (target, other, _), _ = harbour_fire(now)
    Article.objects.filter(pk=target.pk).update(url=(url := f"{web.url}/fire"))
    target.urls.update(key=url_key(url))
    Publishing(feed=True, widget=True).save()
    mine(now)
    topic = Topic.objects.get(title__icontains="fire")
    curation.approve(editor, topic)
    pages = ["/", "/search/?q=fire", f"/related/{other.pk}/", "/suggest/?q=nor", f"/trending/{topic.pk}/"]
    pages += ["/trending/", "/trending/feed.atom", "/trending/widget/"]

    def showing():
        return [page for page in pages if "north" in client.get(page).text]

    assert showing() == pages
    withdraw(target)
    assert (showing(), client.get(f"/go/{target.pk}/").status_code in (404, 410)) == ([], True)

    (file := tmp_path / "articles.csv").write_text(f"url,title\n{url}/?utm_source=x,Fire in the north\n")
    assert command("import_articles", file, "--json")["unchanged"] == 1
    follow(web.serve("/feed", rss(item(url, "Fire in the north"))))
    assert showing() == []


def test_an_editor_finds_withdraws_and_restores_an_article(live_server, page, editor):
    article("Harbour <b>fire</b>")
    editor.set_password("for this test")
    editor.save()
    sign_in(page, f"{live_server}/withdrawn/", editor.username, "for this test")
    page.get_by_label("Withdraw an article").fill("harbour")
    page.get_by_role("button", name="Find").click()
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_text("Withdrew “Harbour <b>fire</b>”.")).to_be_visible()
    assert not Article.objects.public().exists()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("No article is withdrawn.")).to_be_visible()
    assert Article.objects.public().exists()


def test_a_url_can_be_withdrawn_before_it_arrives_and_restored(admin_client):
    story = {"url": "https://news.example/fire", "title": "Fire"}
    assert post(admin_client, "withdraw/", {"urls": [story["url"]]}).json() == {"changed": 1}
    post(admin_client, "", story)
    assert not Article.objects.minable().exists()
    post(admin_client, "restore/", {"urls": [story["url"]]})
    post(admin_client, "", story)
    assert Article.objects.public().get().title == "Fire"


def test_one_unknown_id_changes_nothing(editor_client):
    pk = article("Fire").pk
    assert str(pk + 1) in post(editor_client, "withdraw/", {"ids": [pk, pk + 1]}).json()["detail"]
    assert Article.objects.public().exists()


def test_neither_a_change_of_its_source_nor_restoring_makes_a_rivals_article_public():
    rival = Source.objects.create(name="Rival")
    article("Fire", source=rival, visibility="withdrawn")
    for rival.monitor_only in (True, False, True):
        rival.save()
        assert Article.objects.get().visibility == "withdrawn"
    Article.objects.restore()
    assert Article.objects.get().visibility == "monitor"


def test_a_withdrawn_article_cannot_be_deleted_since_an_import_would_bring_it_back(admin_client):
    pk = article("Fire", visibility="withdrawn").pk
    admin_client.post(reverse("admin:articles_article_delete", args=[pk]), {"post": "yes"})
    admin_client.post(reverse(CHANGES), {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    assert Article.objects.exists()

import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission, User
from django.core import serializers
from django.core.management import CommandError
from django.utils import timezone

from portal.activity import retention
from portal.activity.models import Click, Search, Secret
from portal.activity.people import Person
from portal.base.models import Site
from portal.intake.clicks import save_clicks
from portal.mining.models import Finding, Run, Topic
from tests.portal.factories import NOON, command, harbour_fire, mine
from tests.portal.reader.pages import drops, select


def log_of(story, *users, query="fire"):
    time = NOON - timedelta(minutes=30)
    return [{"time": time, "user": user, "query": query, "url": url} for user in users for url in (story.url, None)]


def age(days, **which):
    for model in (Search, Click):
        model.objects.filter(**which).update(stored=timezone.now() - timedelta(days=days))


def test_no_address_or_user_agent_is_stored(client, fire):
    client.get(f"/go/{fire.pk}/?q=fire", REMOTE_ADDR="93.184.216.34")
    client.get("/search/?q=fire", REMOTE_ADDR="93.184.216.34")
    stored = serializers.serialize("json", [Click.objects.get(), Search.objects.get(), *Secret.objects.all()])
    assert not any(part in stored for part in ("93.184", "Mozilla"))


def test_opening_the_opt_out_link_stops_the_counting_until_it_is_undone(client, fire):
    assert "This browser is not counted" in client.get("/opt-out/", follow=True).text
    client.get(f"/go/{fire.pk}/")
    assert (Click.objects.count(), drops()) == (0, {"opted_out": 1})
    client.post("/opt-in/")
    client.get(f"/go/{fire.pk}/")
    assert Click.objects.count() == 1


def test_identities_go_after_thirty_days_while_counts_and_topics_stay(monkeypatch):
    monkeypatch.setattr(retention, "_BATCH", 3)
    (story, *_), _ = harbour_fire()
    log = [*log_of(story, "ines", "omar", "li", "new"), *log_of(story, "ines", "omar", query="docks")]
    save_clicks(log)
    age(31)
    age(29, username="new")

    def counts():
        readers = {row.reader for model in (Search, Click) for row in model.objects.all()}
        return len(readers), list(mine().findings.values_list("title", "readers", "queries"))

    before, secrets = counts(), Secret.objects.count()
    assert (retention.remove_old_identities(), retention.remove_old_identities()) == (10, 0)
    assert counts() == before
    assert {row.username for model in (Search, Click) for row in model.objects.all()} == {"", "new"}
    assert (Person.named("ines").export()["clicks"], Secret.objects.count()) == ([], secrets)
    assert save_clicks(log).added == 0


def test_the_admin_sets_how_long_identities_are_kept(fire):
    save_clicks(log_of(fire, "ines"))
    age(31)
    for days, removed in ((2**31 - 1, 0), (90, 0), (7, 2)):
        Site(identity_days=days).save()
        assert retention.remove_old_identities() == removed


def test_an_erased_reader_is_gone_from_logs_and_results_and_no_import_brings_them_back():
    (story, *_), _ = harbour_fire()
    log = [*log_of(story, "ines", query="my rare illness"), *log_of(story, "omar")]
    save_clicks(log)
    User.objects.create_user("ines")
    mine()
    exported = json.loads(command("export_reader", "ines"))
    assert [(click["url"], click["query"]) for click in exported["clicks"]] == [(story.url, "my rare illness")]
    assert (exported["account"]["username"], len(exported["searches"])) == ("ines", 1)

    assert command("erase_reader", "ines", "--json") == {"searches": 1, "clicks": 1, "account": True}
    assert save_clicks(log).added == 0
    stored = str([list(model.objects.values()) for model in (Search, Click, Run, Finding, Topic, User)])
    assert ["'ines'" in stored, "illness" in stored, "'omar'" in stored] == [False, False, True]
    for name in ("export_reader", "erase_reader"):
        with pytest.raises(CommandError, match="under the name 'ines'"):
            command(name, "ines")


def test_readers_export_and_erase_their_own_data_and_editors_keep_their_account(reader_client, editor_client, fire):
    save_clicks(log_of(fire, "omar", "editor"))
    reader_client.get(f"/go/{fire.pk}/?q=blaze")
    assert [click["query"] for click in reader_client.get("/privacy/my-data.json").json()["clicks"]] == ["blaze"]
    for visitor in (reader_client, editor_client):
        assert "Your data is erased" in visitor.post("/privacy/erase/", follow=True).text
    assert (Click.objects.get().username, User.objects.get().username) == ("omar", "editor")


@pytest.mark.parametrize("table", ["search", "click"])
def test_only_admins_browse_the_log(admin_client, editor_client, editor, fire, table):
    save_clicks([*log_of(fire, "ines", query="<script>=1+1"), *log_of(fire, "omar")])
    (row,) = select(admin_client.get(f"/admin/activity/{table}/?q=ines"), "#result_list tbody tr")
    assert "<script>=1+1" in row.text()
    assert "ines" in admin_client.get(row.css_first("a").attributes["href"]).text
    User.objects.filter(pk=editor.pk).update(is_staff=True)
    editor.user_permissions.set(Permission.objects.filter(content_type__app_label="activity"))
    assert editor_client.get(f"/admin/activity/{table}/").status_code == 403


def test_an_admin_exports_and_after_confirming_erases_a_pseudonym(client, admin_client, fire):
    client.get("/search/?q=fire")
    client.get(f"/go/{fire.pk}/")
    chosen = {"_selected_action": Click.objects.get().pk}
    (exported,) = admin_client.post("/admin/activity/click/", chosen | {"action": "export"}).json()
    asked = admin_client.post("/admin/activity/click/", chosen | {"action": "erase"})
    assert (exported["reader"] in asked.text, Search.objects.count()) == (True, 1)
    form = {field.attributes["name"]: field.attributes["value"] for field in select(asked, "#content input")}
    admin_client.post("/admin/activity/click/", form)
    assert Search.objects.count() == Click.objects.count() == 0

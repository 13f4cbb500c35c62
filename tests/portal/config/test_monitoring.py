from datetime import timedelta

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from portal.activity.drops import tally
from portal.activity.models import Reason
from portal.articles.models import Source
from portal.base.roles import Role, role_of
from portal.config import tasks
from portal.config.doctor import CHECKS, examine
from portal.config.models import Pulse
from portal.mining.models import Run
from tests.portal.factories import clicks, command, harbour_fire


@pytest.fixture
def healthy(admin_user, settings):
    settings.PRODUCTION = False
    fire, _ = harbour_fire(timezone.now())
    clicks(fire[0], "harbour fire", 3, timezone.now() - timedelta(minutes=1))
    command("mine")
    command("update_index")
    tasks.topics_pulse()
    tasks.background_pulse()


def test_doctor_finds_nothing_on_a_healthy_site(healthy):
    found = command("doctor", "--json")
    assert not any(fault["serious"] for fault in found.pop("disk"))  # this machine's may be nearly full
    assert found == {name: [] for name in CHECKS if name != "disk"}


@pytest.mark.parametrize(
    ("harm", "check", "said"),
    [
        (lambda: Pulse.objects.update(time=timezone.now() - timedelta(hours=1)), "jobs", "topics queue for 1"),
        (lambda: Run.objects.update(status="failed", error="MemoryError"), "mining", "MemoryError"),
        (lambda: tally(Reason.NOT_STORED, 7), "readers", "7 searches and clicks"),
        (lambda: Source.objects.create(name="Wire", address="https://wire.example/", failures=9), "articles", "Wire"),
    ],
)
def test_doctor_names_what_is_wrong(healthy, harm, check, said):
    harm()
    assert any(said in fault.what and fault.fix for fault in examine([check])[check])


def test_doctor_fails_on_a_fault_but_not_on_a_warning():
    assert "add_user" in command("doctor", "accounts")
    with pytest.raises(CommandError, match="Needs fixing: jobs"):
        command("doctor", "jobs")


def test_metrics_report_the_site(healthy, client, settings):
    settings.METRICS_TOKEN = "for the scraper"
    tally(Reason.NOT_STORED, 7)
    response = client.get("/metrics", headers={"authorization": "Bearer for the scraper", "host": "web-1.example"})
    families = text_string_to_metric_families(response.text)
    values = {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}
    assert values["groundswell_recent_actions", "click"] == 3
    assert values["groundswell_dropped_total", "not_stored"] == 7
    assert values["groundswell_run_timestamp_seconds", "topics"] == Run.objects.on_show("topics").as_of.timestamp()
    assert values[("groundswell_broker_up",)] == 1


@pytest.mark.parametrize(("token", "offered"), [("", "Bearer "), ("", ""), ("right", "Bearer wrong")])
def test_metrics_are_not_public(client, editor_client, admin_client, settings, token, offered):
    settings.METRICS_TOKEN = token
    visitors = client, editor_client, admin_client
    statuses = [visitor.get("/metrics", headers={"authorization": offered}).status_code for visitor in visitors]
    assert statuses == [302, 403, 200]


@pytest.mark.parametrize("role", ["admin", "editor", "reader"])
def test_an_added_user_can_sign_in_with_their_role(role, rf):
    password = command("add_user", "noor", "--role", role, "--json")["password"]
    assert role_of(authenticate(rf.get("/"), username="noor", password=password)) == Role[role.upper()]
    with pytest.raises(CommandError, match="already exists"):
        command("add_user", "noor", "--role", "admin")

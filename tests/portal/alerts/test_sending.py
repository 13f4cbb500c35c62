import json
import threading
from datetime import time, timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller
from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.rig.servers import free_port
from portal.alerts import sending
from portal.alerts.models import Alert, Delivery, Destination
from portal.alerts.sending import RETRIES, NotSent, deliver_due, send, service_at
from portal.base.models import Site
from tests.portal.editor.browsing import act_on_first_row, sign_in
from tests.portal.factories import NOON

HOUR = timedelta(hours=1)


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.got.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def hook():
    Site(private_hosts="127.0.0.1").save()
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.got, server.status = [], 200
        address = f"http://127.0.0.1:{server.server_port}/in/Desk?key=a%2Fb&format=x"
        server.desk = Destination.objects.create(name="Desk", address=address)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def waiting(destination, title, kind="growing"):
    alert = Alert.objects.create(key=title, kind=kind, title=title, body="Readers: 60.", raised=NOON)
    return Delivery.objects.create(alert=alert, destination=destination, due=NOON)


def test_a_webhook_gets_json_at_its_exact_address_once(hook):
    waiting(hook.desk, "Harbour fire <script>")
    deliver_due(NOON)
    deliver_due(NOON + HOUR)
    ((path, message),) = hook.got
    assert path == "/in/Desk?key=a%2Fb&format=x"
    assert (message["title"], message["message"]) == ("Growing: Harbour fire <script>", "Readers: 60.")
    assert Delivery.objects.get().sent == NOON


def test_a_private_address_is_refused_until_it_is_allowed(hook):
    Site().save()
    with pytest.raises(NotSent, match="private hosts"):
        send(hook.desk, "Title", "Body")
    assert not hook.got


def test_a_redirect_is_not_followed(hook):
    hook.status = 307
    with pytest.raises(NotSent):
        send(hook.desk, "Title", "Body")
    assert len(hook.got) == 1


def test_a_failure_is_tried_again_later_and_then_given_up(hook):
    hook.status, delivery = 503, waiting(hook.desk, "Harbour fire")
    deliver_due(NOON)
    deliver_due(NOON + RETRIES[0] / 2)
    delivery.refresh_from_db()
    assert (len(hook.got), delivery.due, "503" in delivery.error) == (1, NOON + RETRIES[0], True)
    for day in range(1, 9):
        deliver_due(NOON + timedelta(days=day))
    delivery.refresh_from_db()
    assert (len(hook.got), delivery.due, delivery.sent) == (len(RETRIES) + 1, None, None)


def test_a_worker_that_dies_while_sending_causes_no_repeat(hook, monkeypatch):
    waiting(hook.desk, "Harbour fire")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(sending, "send", lambda *message: (send(*message), exit()))
        deliver_due(NOON)
    deliver_due(NOON + HOUR)
    assert len(hook.got) == 1


def test_alerts_wait_out_quiet_hours_and_come_together_but_the_digest_does_not(hook):
    Destination.objects.update(quiet_from=time(22), quiet_until=time(13))
    for title, kind in [("Harbour fire", "growing"), ("Tram strike", "growing"), ("Monday", "digest")]:
        waiting(hook.desk, title, kind)
    deliver_due(NOON)
    deliver_due(NOON + HOUR)
    assert [message["title"] for _, message in hook.got] == ["Morning digest: Monday", "2 alerts"]
    assert "Growing: Tram strike" in hook.got[1][1]["message"]


def test_mail_keeps_a_readers_words_as_text():
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(envelope)
            return "250 OK"

    server = Controller(inbox := Inbox(), "127.0.0.1", free_port(), server_hostname="mail.example", ready_timeout=30)
    server.start()
    try:
        address = f"mailto://127.0.0.1:{server.port}?from=portal@news.example&to=desk@news.example"
        send(Destination(address=address), "地震 <b>now</b>", "<script>alert(1)</script>\n=1+1")
    finally:
        server.stop()
    mail = message_from_bytes(inbox[0].content, policy=policy.default)
    assert (inbox[0].rcpt_tos, mail["Subject"]) == (["desk@news.example"], "地震 <b>now</b>")
    assert mail.get_content_type() == "text/plain"
    assert mail.get_content().split() == ["<script>alert(1)</script>", "=1+1"]


def test_slacks_own_address_is_understood_and_cannot_be_made_to_mention_anyone(monkeypatch):
    address, sent = "https://hooks.slack.com/services/T0000000/B0000000/abcdefghijklmnopqrstuvwx", []
    monkeypatch.setattr(type(service_at(address)), "send", lambda self, body, **rest: not sent.append(body))
    send(Destination(address=address), "Title", "<!channel> @ann")
    assert service_at(address).service_name == "Slack"
    assert sent == ["‹!channel› ＠ann"]


@pytest.mark.parametrize("address", ["desk@news.example", "syslog://", "https://", "mailto://"])
def test_the_admin_is_told_of_an_unusable_address(admin_client, address):
    page = admin_client.post(reverse("admin:alerts_destination_add"), {"name": "Desk", "address": address})
    assert "not a complete" in page.text
    assert not Destination.objects.exists()


def test_the_admin_can_send_a_test(admin_client, hook):
    chosen = {"action": "send_test", "_selected_action": hook.desk.pk}
    page = admin_client.post(reverse("admin:alerts_destination_changelist"), chosen, follow=True)
    assert "Sent to Desk." in page.text
    assert hook.got[0][1]["title"] == "A test from Groundswell"


def test_an_admin_sends_a_test_message_from_a_browser(hook, page, live_server, admin_user):
    sign_in(page, live_server, admin_user)
    page.goto(f"{live_server.url}/admin/")
    page.get_by_role("link", name="Send alerts").click()
    act_on_first_row(page, "Send a test message")
    expect(page.locator(".messagelist")).to_contain_text("Sent to Desk")
    assert [message["title"] for _path, message in hook.got] == ["A test from Groundswell"]

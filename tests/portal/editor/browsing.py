"""A signed-in browser on the test's own database."""

from django.test import Client
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def sign_in(page, server, user):
    client = Client()
    client.force_login(user)
    page.context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": server.url}])


def watch(page, server):
    """A list that fills with script errors, breaches of the content security policy and requests to other hosts."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith((server.url, "data:")) or faults.append(sent.url))
    return faults


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()


def act_on_first_row(page, action):
    """In a list of the admin."""
    page.locator("#result_list .action-select").first.check()
    page.locator("select[name=action]").select_option(label=action)
    page.locator("button[name=index]").click()

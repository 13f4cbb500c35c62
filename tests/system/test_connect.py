"""docs/connect.md, word for word, with its example hosts, ports and paths replaced by this machine's."""

import re
import shlex
import subprocess
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from playwright.sync_api import expect

from benchmarks.rig.servers import Server, free_port, wait_for
from benchmarks.rig.sites import CHECKOUT
from portal.config.processes import Child
from tests.programs import need
from tests.system.browsing import another_browser, reload_until, sign_in
from tests.system.newsroom import FIRE, OTHERS, far_from_midnight, slug

READERS = 5  # as the page promises
NGINX = """
daemon off; master_process off; pid pid; error_log stderr;
events {{}}
http {{
    types {{ text/html html; application/rss+xml xml; }}
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {{ listen 127.0.0.1:{port}; root paper; access_log off; try_files $uri $uri.html /index.html; }}
    include groundswell.conf;
}}
"""


class Nginx(Server):
    """It serves the newspaper on `port`, and whatever the page tells us to add."""

    def __init__(self):
        self.program, openssl = need("nginx"), need("openssl")
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        (self.folder / "paper").mkdir()
        (self.folder / "nginx.conf").write_text(NGINX.format(port=self.port))
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=search.localhost -keyout privkey.pem -out fullchain.pem"
        subprocess.run([openssl, *request.split()], cwd=self.folder, check=True, capture_output=True)

    def command(self):
        return [self.program, "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def publish(self, tag=""):
        """A home page, a feed, a page of results and six articles."""
        now, titles = datetime.now(UTC), FIRE + OTHERS
        items = "".join(
            f"<item><title>{title}</title><link>{self.url}/{slug(title)}</link>"
            f"<pubDate>{format_datetime(now - timedelta(minutes=30 + n))}</pubDate></item>"
            for n, title in enumerate(titles)
        )
        feed = f'<rss version="2.0"><channel><title>The Paper</title>{items}</channel></rss>'
        (self.folder / "paper/feed.xml").write_text(feed)
        pages = {
            "index": '<form action="/search"><input name="q"></form>',
            "search": "".join(f'<p><a href="/{slug(title)}">{title}</a></p>' for title in FIRE),
            **{slug(title): f"<h1>{title}</h1>" for title in titles},
        }
        head = f'<!doctype html><link rel="alternate" type="application/rss+xml" href="/feed.xml">{tag}'
        for name, body in pages.items():
            (self.folder / f"paper/{name}.html").write_text(head + body)


@pytest.fixture
def nginx():
    return Nginx()


@pytest.fixture
def steps(embedded_site, nginx):
    """The text of each numbered step."""
    text, secure = (CHECKOUT / "docs/connect.md").read_text(), free_port()
    for example, here in {
        "https://search.news.example": f"https://search.localhost:{secure}",  # a name that Chromium resolves itself
        "search.news.example": "search.localhost",
        "add_source https://news.example/": f"add_source {nginx.url}/ --allow-private",
        "news.example": "127.0.0.1",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "/etc/ssl/groundswell": str(nginx.folder),
    }.items():
        assert example in text
        text = text.replace(example, here)
    text = re.sub(r"\b8000\b", str(embedded_site.port), text)
    return re.findall(r"^## \d\. (.*?)(?=^## )", text, re.MULTILINE | re.DOTALL)


def code(step):
    (block,) = re.findall(r"```\w+\n(.*?)```", step, re.DOTALL)
    return block


def address(step):
    return re.search(r"<(https://\S+)>", step)[1]


def bold(step):
    return re.findall(r"\*\*(.+?)\*\*", step)


def test_the_page_ends_with_a_topic(steps, embedded_site, nginx, new_page):
    site = far_from_midnight(embedded_site)
    make_admin, start, proxy, add_source, name_site, add_tracker, see_topic = steps

    def shell(step):
        return ["/bin/sh", "-ec", f'groundswell() {{ {shlex.join(site.program)} "$@"; }}\n{code(step)}']

    def type_in(step):
        return subprocess.run(shell(step), env=site.env, check=True, stdout=subprocess.PIPE, text=True).stdout

    admin_name, admin_password = re.search(r"admin (\w+)\..*: (\S+)", type_in(make_admin)).groups()
    with (site.folder / "log").open("a") as log:
        site.processes["serve"] = Child(shell(start), env=site.env, stdout=log, stderr=log)
    wait_for(site.healthy, "the site")
    (nginx.folder / "groundswell.conf").write_text(code(proxy))
    nginx.publish()

    with nginx:
        assert "The Paper" in type_in(add_source)

        admin = new_page(ignore_https_errors=True)
        sign_in(admin, address(name_site), admin_name, admin_password)
        field, button = bold(name_site)
        admin.get_by_label(field).fill(re.search(r"enter `(.+?)`", name_site)[1])
        admin.get_by_role("button", name=button).click()
        expect(admin.get_by_text("Saved.")).to_be_visible()
        assert admin.locator("#tag").inner_text() == code(add_tracker).strip()

        nginx.publish(code(add_tracker))
        wait_for(lambda: knows_the_site(site), "the web process to read its new settings")
        for number in range(READERS):
            reader = new_page(user_agent=another_browser(number), ignore_https_errors=True)
            reader.goto(nginx.url)
            reader.get_by_role("textbox").fill("harbour fire")
            reader.keyboard.press("Enter")
            reader.wait_for_url("**/search?q=*")
            reader.wait_for_function("() => 'groundswell' in self")
            reader.get_by_role("link", name=FIRE[0]).click()
            clicks = "SELECT id FROM activity_click WHERE query = 'harbour fire'"
            wait_for(lambda number=number, clicks=clicks: len(site.column(clicks)) > number, "the click")
            assert reader.context.cookies() == []
            reader.context.close()

        admin.reload()
        expect(admin.get_by_text(*bold(see_topic))).to_be_visible()
        expect(admin.get_by_text("one network")).to_be_visible()  # as they do here, which must not cost the topic
        editor = new_page(ignore_https_errors=True)
        sign_in(editor, address(see_topic), *re.search(r"editor (\w+)\..*: (\S+)", type_in(see_topic)).groups())
        reload_until(editor, editor.locator("li.topic").filter(has_text=FIRE[0]).count, "the topic")
        assert all(cookie["secure"] for cookie in editor.context.cookies() if cookie["name"] == "sessionid")


def knows_the_site(site):
    with site.client() as client:
        return "127.0.0.1" in client.get("/tracker.js").text

"""The fictional paper's own site, so that search results lead somewhere and the crawler has sections to find."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from django.db import connection
from django.template.loader import render_to_string
from django.utils.text import slugify

from portal.articles.models import Article
from portal.config.demo.town import NEWSROOM

SECTIONS = {f"/{slugify(part['section'])}/": part["section"] for part in NEWSROOM["happening"] + NEWSROOM["routine"]}
_ON_HOME_PAGE, _ON_FRONT = 12, 100


@contextmanager
def served() -> Iterator[str]:
    """Serve it on a free loopback port, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Website) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class _Website(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        try:
            page = _page(urlsplit(self.path).path)
            html = page and render_to_string("demo/page.html", {"name": NEWSROOM["name"], "sections": SECTIONS} | page)
        finally:
            connection.close()  # each request has a thread of its own
        if not html:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(html.encode())

    def log_message(self, *args: Any) -> None:
        pass


def _page(path: str) -> dict[str, Any] | None:
    ours = Article.objects.public().filter(source__name=NEWSROOM["name"]).order_by("-published")
    if path == "/":
        return {"title": NEWSROOM["name"], "articles": ours[:_ON_HOME_PAGE]}
    if path in SECTIONS:
        return {"title": SECTIONS[path], "articles": ours.filter(section=SECTIONS[path])[:_ON_FRONT]}
    article = ours.filter(url__endswith=path).first()
    return {"title": article.title, "article": article} if article else None

import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from portal.base.models import Site
from portal.intake import fetcher


@dataclass
class Web:
    """A site on the loopback interface. A page is (status, headers, body), or a function of the request handler."""

    url: str = ""
    pages: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)

    def serve(self, path, body="", status=200, **headers):
        headers = {"Content-Type": "text/html"} | {name.replace("_", "-"): value for name, value in headers.items()}
        self.pages[path] = status, headers, body.encode() if isinstance(body, str) else body
        return self.url + path

    def hits(self, path):
        return [headers for asked, headers in self.requests if asked == path]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.web.requests.append((self.path, self.headers))
        page = self.server.web.pages.get(self.path, (404, {}, b""))
        try:
            if callable(page) and (page := page(self)) is None:
                return
            status, headers, body = page
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass

    def log_message(self, *args):
        pass


@pytest.fixture
def closed_web():
    """A site that the admin has not allowed."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.web = Web(f"http://127.0.0.1:{server.server_port}")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    fetcher._robots.clear()
    yield server.web
    server.shutdown()
    server.server_close()


@pytest.fixture
def web(closed_web):
    Site(private_hosts="127.0.0.1", hosts="127.0.0.1").save()
    return closed_web

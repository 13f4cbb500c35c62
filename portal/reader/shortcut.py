"""Clicks and tracker events of signed-out readers, answered ahead of Django's costlier middleware."""

import re
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import LimitedStream

from portal.activity.visitors import Visitor
from portal.reader import clicks, tracker

Application = Callable[[dict[str, Any], Callable[..., Any]], Iterable[bytes]]

_CLICK = re.compile(r"/go/([0-9]{1,18})/")


def ahead_of(django: Application) -> Application:
    def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        if settings.SESSION_COOKIE_NAME not in environ.get("HTTP_COOKIE", "") and (answer := _answer(environ)):
            status, headers = answer
            start_response(f"{status} {HTTPStatus(status).phrase}", headers)
            return [b""]
        return django(environ, start_response)

    return application


def _answer(environ: dict[str, Any]) -> tuple[int, clicks.Headers] | None:
    method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
    if method == "GET" and (article := _CLICK.fullmatch(path)):
        if headers := clicks.click(Visitor(environ), int(article[1])):
            return 302, headers
        environ[clicks.NOT_FOUND] = True
    elif method == "POST" and path == "/collect/" and (length := environ.get("CONTENT_LENGTH", "")).isdecimal():
        return tracker.receive(Visitor(environ), LimitedStream(environ["wsgi.input"], int(length)).read)
    return None

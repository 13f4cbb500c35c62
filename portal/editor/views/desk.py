"""The front page, on a desk or on a wall."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from portal.base.roles import Role, allow
from portal.editor import exports
from portal.editor.choosing import TopicFilter
from portal.editor.desk.board import FIRST_LOOK, Board, SinceForm
from portal.editor.desk.looks import Looks
from portal.editor.hints import Hints
from portal.editor.returning import came_from
from portal.editor.scope import MOST, Scope, scoped
from portal.editor.tables import wanted_table

_ON_THE_WALL = timedelta(hours=1)  # nobody in particular looks at a wall


@scoped("topics", top=MOST)
def desk(request: HttpRequest, scope: Scope) -> HttpResponse:
    chooser, form, wall = TopicFilter(request, scope), SinceForm(request.GET), "wall" in request.GET
    looks = None if wall or scope.moment else Looks.of(request)
    last_look = looks.before if looks and not form.chosen() else None
    board = None
    if scope.run:
        span = form.chosen() or (_ON_THE_WALL if wall else FIRST_LOOK)
        board = Board(scope.run, chooser, last_look or scope.run.as_of - span)
    if wanted_table(request) == "changes":
        return exports.changes(board.changes if board else [])
    if wanted_table(request):
        return exports.topics(board.topics if board else [])
    context = {"scope": scope, "chooser": chooser, "hints": Hints(scope), "board": board, "since": form, "wall": wall}
    response = render(request, "editor/desk.html", context | {"looks": looks, "last_look": last_look})
    if looks and "X-Refresh" not in request.headers:
        looks.keep(request, response)
    return response


@allow(Role.EDITOR)
@require_POST
def seen(request: HttpRequest) -> HttpResponse:
    response = redirect(came_from(request, "editor:desk"))
    Looks(timezone.now(), timezone.now()).keep(request, response)
    return response

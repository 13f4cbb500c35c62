from django.db import Error
from django.http import HttpRequest

from portal.activity.models import Reason
from portal.activity.visitors import Visitor

VERDICT = "Groundswell-Click"  # the header that says what became of a click or an event


def verdict(outcome: object) -> str:
    return outcome.value if isinstance(outcome, Reason) else "stored"


def visitor_of(request: HttpRequest) -> Visitor:
    """While the database is down, nobody is known to be signed in."""
    try:
        return Visitor(request.META, request.user)
    except Error:
        return Visitor(request.META)

from django.db import Error
from django.http import HttpRequest

from portal.activity.visitors import Visitor


def visitor_of(request: HttpRequest) -> Visitor:
    """While the database is down, nobody is known to be signed in."""
    try:
        return Visitor(request.META, request.user)
    except Error:
        return Visitor(request.META)

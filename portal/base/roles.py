"""Who may open what. Every view declares a role, and a test fails on one that does not."""

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

EDITORS = "editors"

View = Callable[..., HttpResponseBase]


class Role(IntEnum):
    """Each role may do all that those before it may."""

    ANYONE = 0
    READER = 1
    EDITOR = 2
    ADMIN = 3


def role_of(user: Any) -> Role:
    if not user.is_authenticated:
        return Role.ANYONE
    if user.is_superuser:
        return Role.ADMIN
    if not hasattr(user, "_role"):  # the user object lasts for one request
        user._role = Role.EDITOR if user.groups.filter(name=EDITORS).exists() else Role.READER
    return user._role


def allow(role: Role) -> Callable[[View], View]:
    """Send strangers to sign in, and refuse users below `role`."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if role is Role.ANYONE or role_of(request.user) >= role:
                return view(request, *args, **kwargs)
            if request.user.is_authenticated:
                raise PermissionDenied
            return redirect(reverse(settings.LOGIN_URL, query={"next": request.get_full_path()}))

        guarded.role = role  # type: ignore[attr-defined]
        return guarded

    return guard

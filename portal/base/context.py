from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from portal.base.models import Site
from portal.base.roles import Role, role_of


def site(request: HttpRequest) -> dict[str, Any]:
    """What every page's header needs. `site` itself is taken by Django's sign-in view."""
    return {
        "newsroom": SimpleLazyObject(Site.load),
        "is_editor": lambda: role_of(request.user) >= Role.EDITOR,
        "is_admin": lambda: role_of(request.user) >= Role.ADMIN,
    }

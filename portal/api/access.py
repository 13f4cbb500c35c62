"""Who may call what, and how often. A token needs the scope; someone signed in needs the role that goes with it."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, MethodNotAllowed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle

from portal.base.models import Scope, Token
from portal.base.roles import Role, role_of

ROLES = {
    Scope.SEARCH: Role.READER,
    Scope.READ_RESULTS: Role.EDITOR,
    Scope.READ_ARTICLES: Role.EDITOR,
    Scope.WITHDRAW: Role.EDITOR,
    Scope.CURATE: Role.EDITOR,
    Scope.WRITE_EVENTS: Role.EDITOR,
    Scope.WRITE_SECTIONS: Role.EDITOR,
    Scope.WRITE_ARTICLES: Role.ADMIN,
    Scope.WRITE_CLICKS: Role.ADMIN,
    Scope.WRITE_POSTS: Role.ADMIN,
}


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        if token := Token.use(secret.strip()):
            return AnonymousUser(), token
        raise AuthenticationFailed("This token is unknown, revoked or expired.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        method = "GET" if request.method in ("HEAD", "OPTIONS") else str(request.method)
        if method not in view.needs:
            raise MethodNotAllowed(str(request.method))
        scope = view.needs[method]
        if isinstance(request.auth, Token):
            self.message = f"This token lacks the scope {scope}."
            return scope in request.auth.scopes
        return role_of(request.user) >= ROLES[scope]


class Throttle(SimpleRateThrottle):
    def get_rate(self) -> str | None:
        return f"{settings.API_RATE}/minute" if settings.API_RATE else None

    def get_cache_key(self, request: Request, view: Any) -> str:
        return f"api:token:{request.auth.digest}" if isinstance(request.auth, Token) else f"api:user:{request.user.pk}"

import pytest
from django.core.cache import cache
from rest_framework.test import APIClient

from portal.base.models import Scope, Token


@pytest.fixture
def with_token():
    """Makes a client whose token has these scopes."""
    cache.clear()

    def make(*scopes, **fields):
        secret = Token(name=f"token {Token.objects.count()}", scopes=scopes, **fields).issue()
        return APIClient(HTTP_AUTHORIZATION=f"Bearer {secret}")

    return make


@pytest.fixture
def api(with_token):
    return with_token(*Scope.values)

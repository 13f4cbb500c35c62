import pytest
from django.test import Client

from benchmarks.rig.sites import BROWSER
from tests.portal.factories import article


@pytest.fixture
def client():
    return Client(HTTP_USER_AGENT=BROWSER)


@pytest.fixture
def fire():
    return article("Harbour fire closes the docks", text="Crews fought the fire all night.", keywords=["docks"])

import pytest

from portal.mining.models import Topic
from tests.portal.editor.pages import mine
from tests.portal.factories import harbour_fire


@pytest.fixture
def news():
    """The fire's and the strike's articles, mined at noon."""
    articles = harbour_fire()
    mine()
    return articles


@pytest.fixture
def fire(news):
    return Topic.objects.get(title__icontains="fire")


@pytest.fixture
def strike(news):
    return Topic.objects.get(title__icontains="strike")

import pytest

from portal.mining.models import Topic
from portal.navigation.models import SiteTree
from tests.portal.factories import NOON, article, command, harbour_fire
from tests.portal.navigation.newsroom import news_pages, saved, walk
from tests.portal.sources.conftest import closed_web, web  # noqa: F401


@pytest.fixture
def walked():
    """Pages by letter: the home page, the fire's three articles, a tram article and the weather. Mined at noon."""
    (a, b, c), (t, _) = harbour_fire()
    home, weather = article("", url="https://news.example/", kind="home"), article("Outlook", kind="other")
    walk([home, a, b], 9)
    walk([home, a, home, t], 6)
    walk([a, weather], 5)
    walk([home, c, b], 4)
    command("mine", "--as-of", NOON.isoformat(), "--only", "topics", "--only", "paths")
    return {"H": home, "A": a, "B": b, "C": c, "T": t, "W": weather}


@pytest.fixture
def fire(walked):
    return Topic.objects.get(title__icontains="fire")


@pytest.fixture
def folder(tmp_path):
    return saved(tmp_path / "site", news_pages())


@pytest.fixture
def tree(folder):
    command("site_tree", folder, "--save", "--base-url", "https://post.example")
    return SiteTree.objects.get()


@pytest.fixture
def ids(tree):
    """The tree's pages by file name."""
    return {page.url.rpartition("/")[2]: page.pk for page in tree.pages.all()}

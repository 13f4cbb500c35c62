import pytest
from django.test import Client

from portal.api.paths import PathListSerializer
from portal.api.sections import SiteTreeSerializer
from portal.base.models import Scope, Token
from tests.portal.factories import command


def holding(scope):
    return Client(headers={"Authorization": f"Bearer {Token(name=scope, scopes=[scope]).issue()}"})


@pytest.fixture
def reading():
    return holding(Scope.READ_RESULTS)


def test_paths_are_those_of_the_command(reading, fire):
    for query, options in (("", ()), (f"topic={fire.pk}", ("--topic", fire.pk))):
        assert reading.get(f"/api/v1/paths/?{query}").json() == command("paths", "--json", *options)
    assert set(reading.get("/api/v1/paths/").json()) == set(PathListSerializer().fields)
    assert reading.get("/api/v1/paths/?topic=999999").status_code == 404


def test_only_an_admin_lowers_the_floor(reading, editor_client, admin_client, walked):
    path = "/api/v1/paths/?min_visits=1&top=50"
    assert [client.get(path).status_code for client in (reading, editor_client)] == [403, 403]
    assert admin_client.get(path).json()["paths"][-1]["visits"] == 4


def test_a_tree_is_read_and_changed(reading, tree, ids):
    site, writing = f"/api/v1/sites/{tree.pk}/", holding(Scope.WRITE_SECTIONS)
    assert [found["home"] for found in reading.get("/api/v1/sites/").json()["results"]] == [tree.home]
    move = {"page": ids["0.html"], "parent": ids["f1.html"]}
    assert reading.post(f"{site}moves/", move, "application/json").status_code == 403
    assert writing.post(f"{site}moves/", move, "application/json").json() == move
    loop = writing.post(f"{site}moves/", {"page": ids["f1.html"], "parent": ids["0.html"]}, "application/json")
    assert loop.status_code == 400
    shown = reading.get(f"{site}?sections_only=true").json()
    assert set(shown) == set(SiteTreeSerializer().fields)
    assert [page["pages"] for page in shown["pages"]] == [58, 11, 13, 12, 12]
    assert writing.post(f"{site}crawl/").json()["requested"]
    assert reading.get(f"{site}sitemap/").text.count("<loc>") == 59

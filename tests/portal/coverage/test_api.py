import json

import pytest

from portal.api import coverage, stories, themes
from portal.coverage.arrivals import place_arrivals
from tests.portal.coverage.newsroom import chatter, hours, hungry_day, mine, published
from tests.portal.factories import NOON, command


@pytest.fixture
def get(editor_client):
    def answer(path, view=None):
        response = editor_client.get(f"/api/v1/{path}")
        assert response.status_code == 200
        if view:
            assert response.json().keys() == view.serializer_class().fields.keys()
        return response.json()

    return answer


@pytest.fixture
def day():
    hungry_day()
    chatter()
    mine()


@pytest.mark.parametrize(
    ("name", "key", "view"),
    [
        ("stories", "stories", stories.Stories),
        ("coverage", "subjects", coverage.Coverage),
        ("themes", "themes", themes.Themes),
    ],
)
def test_lists_are_what_the_commands_print_and_what_the_schema_says(day, get, name, key, view):
    listed = get(f"{name}/", view)[key]
    assert listed[0].keys() == view.serializer_class().fields[key].child.fields.keys()
    assert json.dumps(listed).replace("+00:00", "Z") == json.dumps(command(name, "--json")[key]).replace("+00:00", "Z")
    assert get(f"{name}/?as_of=2020-01-01")[key] == []


def test_a_story_has_its_index_and_its_sources(day, get):
    story = get(f"stories/{get('stories/')['stories'][0]['id']}/", stories.OneStory)
    assert [step["index"] for step in story["history"]][:: len(story["history"]) - 1] == [100, story["index"]]
    assert [(one["source"], one["minutes_behind"]) for one in story["sources"]][:2] == [("Courier", 0), ("Herald", 60)]


def test_a_story_that_just_began_has_no_figures(day, get):
    published("Baby panda born at the zoo", ago=-0.1)
    place_arrivals(NOON + hours(1))
    story = get(f"stories/{get('stories/')['arrivals'][0]['story']}/", stories.OneStory)
    assert (story["weight"], story["history"], len(story["articles"])) == (None, [], 1)


def test_a_theme_has_its_windows(day, get, editor_client):
    path = f"themes/{get('themes/')['themes'][0]['id']}/"
    first, second = get(path, themes.OneTheme)["windows"]
    assert (first["end"], "smoke" in second["went"]) == (second["start"], True)
    assert editor_client.get(f"/api/v1/{path}?as_of=2020-01-01").status_code == 404

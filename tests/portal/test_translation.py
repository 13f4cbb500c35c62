"""The steps of docs/editors.md, with a language that puts brackets round every text."""

import re

import pytest
from django.utils import translation

from tests.portal.editor.pages import mine, read, texts
from tests.portal.factories import command, harbour_fire
from tests.programs import need


@pytest.fixture
def bracketed(settings, monkeypatch, tmp_path):
    need("xgettext")
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    monkeypatch.chdir(settings.ASSETS)
    command("makemessages", "--locale=de", "--ignore=tests", "--ignore=benchmarks", "--no-wrap")
    catalogue = tmp_path / "locale/de/LC_MESSAGES/django.po"
    entry = re.compile(r'^msgid "(\w.*)"\nmsgstr ""$', re.MULTILINE)
    catalogue.write_text(entry.sub(r'msgid "\1"\nmsgstr "[\1]"', catalogue.read_text()))
    monkeypatch.chdir(tmp_path)
    command("compilemessages", "--locale=de")
    settings.LANGUAGE_CODE = "de"
    yield
    translation.deactivate()


def test_texts_of_templates_views_and_the_method_are_translated(bracketed, editor_client):
    harbour_fire()
    mine()
    topic = read(editor_client, "/topics/").css_first(".topic h2 a").attributes["href"]
    labels = texts(read(editor_client, topic), "h2, dt, thead th, .badge, .rows b, .button")
    labels += texts(read(editor_client, "/desk/"), "h1, h2, dt, label, summary")
    assert {"[Why it was chosen]", "[Surprise]", "[Scope]"} <= set(labels)
    assert [label for label in labels if not label.startswith("[")] == []

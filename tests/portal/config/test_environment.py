import re
import runpy
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from benchmarks.rig.sites import CHECKOUT

SETTINGS = CHECKOUT / "portal/config/settings.py"


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load_settings(**variables):
        clean = dict.fromkeys(["SECRET_KEY", "DATABASE_URL", "GROUNDSWELL_HTTPS"], "")
        for name, value in {**clean, "GROUNDSWELL_DATA_DIR": str(tmp_path / "new"), **variables}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(SETTINGS))

    return load_settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GROUNDSWELL_HTTPS", "ture"),
        ("GROUNDSWELL_PROXIES", "nginx"),
        ("GROUNDSWELL_WEB_PROCESSES", "0"),
        ("GROUNDSWELL_TIME_ZONE", "Europe"),
        ("GROUNDSWELL_LOG_FORMAT", "xml"),
        ("GROUNDSWELL_DATA_DIR", __file__),
        ("ALLOWED_HOSTS", "https://search.news.example"),
        ("ALLOWED_HOSTS", "search.news.example:8000"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/news"),
        ("DATABASE_URL", "postgresql://user:hunter2/x@localhost/news"),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_bad_value_stops_the_start_and_is_named(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(SECRET_KEY="set", **{name: value})
    assert "hunter2" not in str(refusal.value)


def test_production_refuses_to_start_without_a_shared_secret(load):
    with pytest.raises(ImproperlyConfigured, match="SECRET_KEY"):
        load(DATABASE_URL="postgresql://localhost/news")


def test_embedded_makes_one_private_secret_and_does_not_debug(load):
    first, second = load(), load()
    assert first["SECRET_KEY"] == second["SECRET_KEY"]
    assert len(first["SECRET_KEY"]) >= 50
    assert (first["DATA_DIR"] / "secret-key").stat().st_mode & 0o077 == 0
    assert not first["DEBUG"]


def test_every_variable_is_documented():
    source = "".join(map(Path.read_text, SETTINGS.parent.glob("*.py")))
    documented = re.findall(r"^\| `(\w+)`", (CHECKOUT / "docs/configuration.md").read_text(), re.MULTILINE)
    assert set(documented) == set(re.findall(r'\("(GROUNDSWELL_\w+|\w+_URL|SECRET_KEY|ALLOWED_HOSTS)"', source))

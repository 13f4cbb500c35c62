import json
import logging

import pytest
from django.db import IntegrityError, OperationalError

from portal.config.logs import Formatter

QUERY = "embarrassing ailment"


@pytest.fixture(params=["json", "text"])
def line(request, monkeypatch):
    monkeypatch.delenv("GROUNDSWELL_LOG_LEVEL")
    monkeypatch.setenv("GROUNDSWELL_LOG_FORMAT", request.param)

    def format_line(message, error=None, name="portal"):
        failure = error and (type(error), error, None)
        return Formatter().format(logging.LogRecord(name, logging.ERROR, "", 0, message, (), failure))

    return format_line


@pytest.mark.parametrize("address", ["203.0.113.9", "2001:db8::9", "2001:db8:1:2:3:4:5:9", "::ffff:203.0.113.9"])
def test_addresses_and_query_strings_are_left_out(line, address):
    written = line(f"At 12:30:45 {address} asked for https://news.example/search/?q=ailment&page=2 twice")
    assert "At 12:30:45 " in written
    assert "[address] asked for https://news.example/search/?[query] twice" in written
    assert not any(secret in written for secret in ("203.0", ".113", "db8", "ailment"))


@pytest.mark.parametrize(
    "error",
    [KeyError(QUERY), IntegrityError(f"Failing row contains ({QUERY})"), OperationalError(f"failed\nDETAIL: {QUERY}")],
)
def test_an_exception_is_named_without_the_data_that_it_quotes(line, error):
    for written in line("It failed", error), line(f"Task raised {error!r}", error, "celery.app.trace"):
        assert type(error).__name__ in written
        assert QUERY not in written


def test_a_fault_of_the_machine_keeps_its_cause(line):
    assert "No space left on device" in line("It failed", OSError(28, "No space left on device"))


def test_production_writes_one_json_object_a_line(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///groundswell")
    written = Formatter().format(logging.LogRecord("portal", logging.WARNING, "", 0, "two\nlines", (), None))
    assert "\n" not in written
    assert json.loads(written).items() >= {"level": "warning", "logger": "portal", "message": "two\nlines"}.items()

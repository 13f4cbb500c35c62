"""Real browsers, servers and sites. pytest-django's `live_server` serves the test's own database."""

import itertools
import os
from contextlib import ExitStack

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from benchmarks.rig.servers import Postgres, Redis
from benchmarks.rig.sites import BROWSER, Site
from tests.programs import need

PATIENCE = 120_000  # milliseconds that a page may take on a loaded machine
expect.set_options(timeout=PATIENCE)
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def pytest_collection_modifyitems(config, items):
    """The second pass, on PostgreSQL, repeats only the tests that use the test database without a browser."""
    items.sort(key=lambda item: item.path.parent.name != "system")  # the longest first, so that none ends alone
    if os.environ.get("TEST_DATABASE") != "postgresql":
        return
    repeated = [item for item in items if _uses_database(item) and "browser" not in item.fixturenames]
    config.hook.pytest_deselected(items=list(set(items) - set(repeated)))
    items[:] = repeated


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(getattr(item, "fixturenames", ()))


@pytest.fixture(scope="module")
def browser():
    chromium = need("chromium", "chromium-browser", "google-chrome")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        connections.close_all()  # Django opened others for that loop


@pytest.fixture
def new_page(browser):
    """Opens a page as a new visitor. Takes Playwright's context options, such as `viewport` or `color_scheme`."""
    with ExitStack() as contexts:

        def open_page(**options):
            context = contexts.enter_context(browser.new_context(**{"user_agent": BROWSER, **options}))
            context.set_default_timeout(PATIENCE)
            return context.new_page()

        yield open_page


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def postgres():
    need("initdb")
    with Postgres(fsync="off") as server:
        yield server


@pytest.fixture
def redis():
    need("redis-server", "valkey-server")
    with Redis() as server:
        yield server


@pytest.fixture
def new_site(tmp_path):
    """Makes a `Site` that is stopped with the test. Its log is shown if the test fails."""
    numbers, sites = itertools.count(1), []

    def make(**options):
        sites.append(Site(tmp_path / f"site{next(numbers)}", **options))
        return sites[-1]

    yield make
    for made in sites:
        made.stop()
        if made.processes:
            print(made.log)


@pytest.fixture
def embedded_site(new_site):
    return new_site()


@pytest.fixture
def production_site(postgres, redis, new_site):
    return new_site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)


@pytest.fixture(params=["embedded", "production"])
def site(request):
    """An empty site in each mode, not yet started."""
    return request.getfixturevalue(f"{request.param}_site")

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from portal.activity.throttle import throttle
from portal.base.roles import EDITORS


@pytest.fixture(autouse=True)
def _database_and_data_folder(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    throttle.reset()


def _signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def editor():
    user = User.objects.create_user("editor")
    user.groups.add(Group.objects.get_or_create(name=EDITORS)[0])
    return user


@pytest.fixture
def editor_client(editor):
    return _signed_in(editor)


@pytest.fixture
def reader_client():
    return _signed_in(User.objects.create_user("reader"))


@pytest.fixture
def folder_site(tmp_path):
    """An empty folder, and the address at which it is served: an origin other than the live server's."""
    folder = tmp_path / "site"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()

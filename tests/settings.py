"""The product's settings on a throwaway data folder. TEST_DATABASE=postgresql starts a throwaway PostgreSQL too."""

import atexit
import os
import tempfile
from contextlib import ExitStack

from benchmarks.rig.servers import Postgres

_throwaway = ExitStack()
atexit.register(_throwaway.close)

_folder = tempfile.TemporaryDirectory(prefix="groundswell-test-", ignore_cleanup_errors=True)
os.environ["GROUNDSWELL_DATA_DIR"] = _throwaway.enter_context(_folder)
os.environ["GROUNDSWELL_HTTPS"] = "false"
os.environ["GROUNDSWELL_LOG_LEVEL"] = "debug"
os.environ["SECRET_KEY"] = "for tests only"
os.environ.pop("REDIS_URL", None)  # a test must never send a job to a real site's workers
if os.environ.get("TEST_DATABASE") == "postgresql":
    os.environ["DATABASE_URL"] = _throwaway.enter_context(Postgres(fsync="off")).url

from portal.config.settings import *  # noqa: E402, F403
from portal.config.settings import DATA_DIR, DATABASE_URL, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0  # the live server's threads must let go of the test database
if not DATABASE_URL:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

"""The product's settings on a throwaway data folder. With DATABASE_URL set, the same tests run on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["GROUNDSWELL_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="groundswell-test-")
os.environ["GROUNDSWELL_HTTPS"] = "false"
os.environ.setdefault("SECRET_KEY", "for tests only")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from portal.config.settings import *  # noqa: E402, F403
from portal.config.settings import DATA_DIR, DATABASE_URL, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not DATABASE_URL:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

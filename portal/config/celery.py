"""The entry point for workers and beat: `celery -A portal.config.celery`."""

import os
import warnings

import django
from celery.signals import setup_logging
from django.utils.module_loading import autodiscover_modules

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # they would import every page
# Its advice, an option that our commands do not have, would only puzzle. `doctor` speaks of running as root.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
django.setup()
autodiscover_modules("tasks")

from portal.base.jobs import app  # noqa: E402  (needs the settings)

__all__ = ["app"]


@setup_logging.connect
def keep_our_logging(**kwargs: object) -> None:
    """Celery replaces the logging set-up unless this signal has a receiver."""

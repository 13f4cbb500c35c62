"""The entry point for workers and beat: `celery -A portal.config.celery`."""

import os

import django
from django.utils.module_loading import autodiscover_modules

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.config.settings")
django.setup()
autodiscover_modules("tasks")

from portal.base.jobs import app  # noqa: E402  (needs the settings)

__all__ = ["app"]

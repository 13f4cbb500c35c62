"""Celery looks for a package's jobs here."""

import portal.intake.feeds.tasks
import portal.intake.pages.tasks
import portal.intake.uploads.tasks  # noqa: F401

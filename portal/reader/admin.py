"""Of the tables of django-axes, only the failed sign-ins are in use. Deleting one lifts its lock."""

from axes.admin import AccessFailureLog, AccessLog  # by this import they are registered
from django.apps import apps
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

admin.site.unregister([AccessFailureLog, AccessLog])
apps.get_app_config("axes").verbose_name = _("Locked sign-ins")

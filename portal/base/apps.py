from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from portal.base.roles import EDITORS


def create_editors_group(**kwargs: Any) -> None:
    apps.get_model("auth", "Group").objects.get_or_create(name=EDITORS)


class BaseConfig(AppConfig):
    name = "portal.base"
    verbose_name = _("Site")

    def ready(self) -> None:
        post_migrate.connect(create_editors_group, sender=self)

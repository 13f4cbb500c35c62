from typing import Any

from django.apps import AppConfig

from portal.activity.signals import reader_erased


def _forget(**erased: Any) -> None:
    from portal.alerts.forgetting import forget_queries  # noqa: PLC0415  (models load after this module)

    forget_queries(**erased)


class AlertsConfig(AppConfig):
    name = "portal.alerts"

    def ready(self) -> None:
        reader_erased.connect(_forget)

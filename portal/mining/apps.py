from typing import Any

from django.apps import AppConfig

from portal.activity.signals import reader_erased
from portal.articles.signals import articles_merged


def _forget(**erased: Any) -> None:
    from portal.mining.forgetting import forget_queries  # noqa: PLC0415  (models load after this module)

    forget_queries(**erased)


def _follow(**merged: Any) -> None:
    from portal.mining.decisions import follow_merge  # noqa: PLC0415

    follow_merge(**merged)


class MiningConfig(AppConfig):
    name = "portal.mining"

    def ready(self) -> None:
        reader_erased.connect(_forget)
        articles_merged.connect(_follow)

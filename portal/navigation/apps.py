from datetime import datetime
from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models import F

from portal.activity.signals import reader_erased


class NavigationConfig(AppConfig):
    name = "portal.navigation"

    def ready(self) -> None:
        reader_erased.connect(self.forget)

    def forget(self, first: datetime | None, last: datetime | None, articles: set[int], **erased: Any) -> None:
        """Delete all that was counted while an erased reader read. It is counted again, without them, on demand."""

        def delete() -> None:
            for name in ("PathResult", "SectionReaders"):
                rows = self.get_model(name)._default_manager
                rows.filter(run__as_of__gt=first, run__as_of__lte=F("run__window") + last).delete()

        if articles:
            delete()
            transaction.on_commit(delete)  # a run may be stored before the erasure is visible to it

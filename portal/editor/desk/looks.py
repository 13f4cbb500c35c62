"""When an editor last looked at the desk. It is kept in a cookie of theirs, so that reading a page writes no row."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

BREAK = timedelta(minutes=30)  # openings closer together than this are one look
_KEPT = timedelta(days=90)


@dataclass(frozen=True)
class Looks:
    before: datetime | None  # the end of the look before this one
    last: datetime

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """A page that refreshes itself may have nobody in front of it, so only opening the desk is a look."""
        now = timezone.now()
        kept = request.get_signed_cookie(_cookie(request), "")
        if not kept:
            return cls(None, now)
        before, last = (float(second) for second in kept.split("_"))
        looks = cls(datetime.fromtimestamp(before, UTC) if before else None, datetime.fromtimestamp(last, UTC))
        if "X-Refresh" in request.headers:
            return looks
        return cls(looks.last if now - looks.last > BREAK else looks.before, now)

    def keep(self, request: HttpRequest, response: HttpResponse) -> None:
        value = f"{self.before.timestamp() if self.before else 0}_{self.last.timestamp()}"
        response.set_signed_cookie(_cookie(request), value, max_age=_KEPT, httponly=True, samesite="Lax")


def _cookie(request: HttpRequest) -> str:
    return f"looked-{request.user.pk}"

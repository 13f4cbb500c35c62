from django.utils import timezone

from portal.base.jobs import periodic
from portal.coverage import arrivals


@periodic(10)
def place_arrivals() -> None:
    arrivals.place_arrivals(timezone.now())

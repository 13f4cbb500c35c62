"""Replays Caixin's clicks hour by hour with the default alert settings: `python -m benchmarks.alerts`."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import DATA
from benchmarks.rig.sites import Site

MUST_CATCH = {"The Kunming attack": "昆明", "Flight MH370": "马航"}
_REPLAY = """
    import json
    from datetime import timedelta
    from django.utils import timezone
    from portal.alerts.raising import raise_alerts
    from portal.mining.schedule import run_now

    moment, end = Click.objects.earliest("time").time, Click.objects.latest("time").time
    while (moment := moment + timedelta(hours=1)) < end:
        run_now("topics", None, moment)
        raise_alerts(Run.objects.on_show("topics", moment=moment))
    alerts = Alert.objects.order_by("pk")
    print(json.dumps([(f"{timezone.localtime(alert.raised):%F %R}", alert.title) for alert in alerts]))
"""


def main() -> None:
    with TemporaryDirectory() as folder:
        site = Site(Path(folder), GROUNDSWELL_TIME_ZONE="Asia/Shanghai")
        site.run("migrate")
        site.run("import_articles", DATA / "caixin-articles.csv")
        site.run("import_clicks", DATA / "caixin-clicks.csv")
        alerts = json.loads(site.shell(_REPLAY))
        days = int(site.shell("print(Click.objects.datetimes('time', 'day').count())"))
    for raised, title in alerts:
        print(raised, title)
    busiest = max(Counter(raised[:10] for raised, _ in alerts).values(), default=0)
    print(f"\n{len(alerts)} alerts in {days} days: {len(alerts) / days:.1f} a day, and {busiest} on the busiest")
    for name, word in MUST_CATCH.items():
        print(f"{name}:", next((raised for raised, title in alerts if word in title), "missed"))


if __name__ == "__main__":
    main()

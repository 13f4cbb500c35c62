"""The topics that go with a run of paths."""

from portal.mining.models import Run
from portal.mining.reading import ShownTopic, topics_of
from portal.mining.runs import TOPICS


def topics_beside(run: Run, *, with_hidden: bool = False) -> list[ShownTopic]:
    """Those of the same scope and kind, as last mined in the run's window."""
    alike = Run.objects.done(TOPICS).filter(event=run.event, method=run.method, overridden=run.overridden)
    last = alike.filter(as_of__range=(run.as_of - run.window, run.as_of)).order_by("-as_of", "-pk").first()
    return topics_of(last, with_hidden=with_hidden) if last else []

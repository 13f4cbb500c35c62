from portal.base.jobs import periodic
from portal.search import changes


@periodic(3600)
def prune_changes() -> None:
    changes.prune_changes()

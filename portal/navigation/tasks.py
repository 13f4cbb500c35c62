from django.utils import timezone

from portal.base.jobs import app, enqueue, periodic
from portal.navigation.models import SiteTree
from portal.navigation.sections.storing import file_articles


@app.task
def refresh_tree(pk: int) -> None:
    from portal.navigation.sections.refreshing import refresh_if_due  # noqa: PLC0415 (keeps polars out of web processes)

    refresh_if_due(pk)


def request_crawl(tree: SiteTree) -> None:
    """The row says so too, in case the job is lost."""
    SiteTree.objects.filter(pk=tree.pk).update(requested=timezone.now())
    enqueue(refresh_tree, tree.pk)


@periodic(300)
def tend_trees() -> None:
    """Start the crawls that are due, and file the articles that have arrived since the last."""
    for tree in SiteTree.objects.all():
        file_articles(tree)
        if tree.is_due():
            enqueue(refresh_tree, tree.pk)

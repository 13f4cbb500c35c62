from collections.abc import Iterable

from detection.text.languages import guess_language
from portal.articles.models import Article
from portal.base.models import Site

SAMPLE = 500


def site_language(sample: Iterable[str] | None = None) -> str:
    """The admin's choice, else the language of `sample`, which defaults to the newest headlines."""
    if sample is None:
        sample = Article.objects.exclude(title="").order_by("-pk").values_list("title", flat=True)[:SAMPLE]
    return Site.load().language or guess_language(sample)

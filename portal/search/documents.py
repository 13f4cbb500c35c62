"""What the index holds of an article."""

from collections.abc import Iterator

from django.db.models.functions import Left
from tantivy import Document, Schema, SchemaBuilder

from detection.keywords.names import PLACES
from portal.articles.models.articles import ArticleQuerySet
from portal.search.tokens import Tokeniser, plain

FORMAT = 1  # raise it when the schema or the tokens change, and every host rebuilds its index
FACETS = ("place", "subject")
LONGEST_TEXT = 100_000
_BATCH = 2000
_DAY = 86_400
_YEAR = 365 * _DAY


def _schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_integer_field("id", indexed=True, fast=True)
    builder.add_integer_field("source", indexed=True)
    builder.add_integer_field("published", fast=True)
    builder.add_float_field("weight", fast=True)
    builder.add_bytes_field("url", stored=True)  # for clicks that arrive while the database is down
    builder.add_text_field("all", tokenizer_name="whitespace")
    builder.add_text_field("title", tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("spellings", tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("periods", tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("subjects", tokenizer_name="raw", index_option="basic")
    for facet in FACETS:
        builder.add_text_field(facet, fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


SCHEMA = _schema()


def periods(seconds: int) -> tuple[str, str]:
    """Tokens for the day and the week of a time."""
    return f"day{seconds // _DAY}", f"week{seconds // (7 * _DAY)}"


def _weight(seconds: int) -> float:
    """Tantivy multiplies a score by log2(2 + weight). This takes about 1% off for each year of age."""
    return 2 ** min(max(10 + seconds / _YEAR / 2, 0), 100)


def documents(articles: ArticleQuerySet, tokeniser: Tokeniser) -> Iterator[Document]:
    """One for each public article. Reads in batches, so that no query stays open for long."""
    columns = ("pk", "url", "source", "published", "title", "keywords", "names", Left("text", LONGEST_TEXT))
    rows = articles.public().order_by("pk").values_list(*columns)
    pk = -1
    while batch := list(rows.filter(pk__gt=pk)[:_BATCH]):
        for pk, url, source, published, title, keywords, names, text in batch:
            seconds = int(published.timestamp())
            document = Document()
            document.add_integer("id", pk)
            document.add_integer("source", source or 0)
            document.add_integer("published", seconds)
            document.add_float("weight", _weight(seconds))
            document.add_bytes("url", url.encode())
            document.add_text("periods", " ".join(periods(seconds)))
            headline, *others = map(tokeniser.indexed, (title, text, *keywords))
            document.add_text("title", headline)
            for part in (headline, *others):  # a phrase does not run from one into the next
                document.add_text("all", part)
            document.add_text("spellings", tokeniser.indexed_spellings(" ".join([title, text, *keywords])))
            for subject in {*keywords, *(name for kind in names.values() for name in kind)}:
                document.add_text("subjects", plain(subject))
                document.add_text("place" if subject in names.get(PLACES, ()) else "subject", subject)
            yield document

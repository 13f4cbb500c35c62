from argparse import ArgumentParser

from portal.base.commands import argument
from portal.intake.files.options import site_origin
from portal.intake.management.importing import ImportCommand


class Command(ImportCommand):
    help = (
        "Import articles from feed files, or from tables with the columns url and title, "
        "and optionally published, source, text, keywords, section and external_id."
    )
    kind = "articles"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--source", metavar="NAME", help="the source of articles that name none")
        parser.add_argument("--site", type=argument(site_origin), metavar="URL", help="anchors a feed's relative links")

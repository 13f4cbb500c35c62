from argparse import ArgumentParser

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

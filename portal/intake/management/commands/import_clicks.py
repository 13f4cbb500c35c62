from argparse import ArgumentParser

from portal.base.commands import argument
from portal.intake.files.options import site_origin, url_template
from portal.intake.management.importing import ImportCommand


class Command(ImportCommand):
    help = (
        "Import searches and clicks from access logs, UBI files, or tables with the columns time, user, "
        "and query, url or both, and optionally id, position, results, referrer and channel."
    )
    kind = "clicks"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--site", type=argument(site_origin), metavar="URL", help="the site of URLs that are paths alone")
        add("--url-template", type=argument(url_template), help="turns UBI object ids into URLs: https://HOST/{id}")

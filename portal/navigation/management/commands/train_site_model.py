from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from portal.base import commands
from portal.navigation.sections.haul import SiteError


class Command(commands.Command):
    help = "Train the link classifier of site_tree on saved sites whose pages have breadcrumbs or an up link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER", help="each with an index.html")
        parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="for site_tree --model")
        parser.add_argument(
            "--classifier",
            choices=["boosted", "tree", "bayes", "logistic"],
            default="boosted",
            help="the others are the paper's, on its seven features; default: boosted",
        )
        parser.add_argument("--no-mockups", action="store_true", help="leave out the made-up news sites and manuals")

    def handle(self, *args: Any, **options: Any) -> None:
        # Imported here, or listing the commands would load scikit-learn.
        from detection.hierarchy import model, site, training  # noqa: PLC0415
        from portal.navigation.sections.folder import read_folder  # noqa: PLC0415

        sites = []
        try:
            for folder in options["folders"]:
                sites.append(training.examples(site.join_pages(read_folder(folder).pages)))
                if sites[-1].is_empty():
                    raise CommandError(f"No page in {folder} declares a parent that links to it.")
                self.stdout.write(f"{folder}: {sites[-1]['parent'].sum():,} pages, {len(sites[-1]):,} links")
            sites += [] if options["no_mockups"] else training.mockup_examples()
            options["output"].write_text(training.train(sites, options["classifier"]).to_json(), "utf-8")
        except (SiteError, model.ModelError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote {options['output']}")

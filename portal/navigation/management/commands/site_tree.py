from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from detection.text.analyser import tidy
from portal.base import commands
from portal.navigation.models import SiteTree
from portal.navigation.sections.building import Built, build, read_model
from portal.navigation.sections.folder import name_of
from portal.navigation.sections.haul import CRAWL_DEPTH, CRAWL_PAGES, METHODS, MOST_PAGES, REASONS, SiteError
from portal.navigation.sections.refreshing import gather
from portal.navigation.sections.storing import store_tree


class Command(commands.Command):
    help = "Work out a site's hierarchy from its links, in a folder or by crawling it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("site", metavar="FOLDER|URL", help="a folder's home page is its index.html")
        parser.add_argument("--method", choices=list(METHODS), default="dmst", help="default: dmst")
        parser.add_argument("--model", type=Path, metavar="FILE", help="a link classifier from train_site_model")
        pages = f"default: {CRAWL_PAGES:,} of a crawl, {MOST_PAGES:,} of a folder"
        parser.add_argument("--max-pages", type=commands.positive, metavar="N", help=pages)
        depth = f"clicks from the home page, in a crawl; default: {CRAWL_DEPTH}"
        parser.add_argument("--max-depth", type=commands.positive, default=CRAWL_DEPTH, metavar="N", help=depth)
        parser.add_argument("--save", action="store_true", help="show it on the Sections page and keep it up to date")
        parser.add_argument("--base-url", default="", metavar="URL", help="where a folder is published")
        parser.add_argument("--json", action="store_true", help="print JSON and nothing else")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            tree, model = _described(options), read_model(options["model"])
            built = build(gather(tree), tree.method, model)
        except SiteError as error:
            raise CommandError(str(error)) from error
        except ValidationError as error:
            faults = (f"{field}: {' '.join(messages)}" for field, messages in error.message_dict.items())
            raise CommandError(" ".join(faults)) from error
        if options["save"]:
            settings = {name: getattr(tree, name) for name in ("folder", "method", "max_pages", "max_depth")}
            store_tree(SiteTree.objects.update_or_create(home=tree.home, defaults=settings)[0], built)
        if options["json"]:
            parents = {name_of(page.url): name_of(page.parent) for page in built.pages if page.parent}
            self.write_json({"parents": parents, "left_out": built.left_out})
        else:
            self.show(built)

    def show(self, built: Built) -> None:
        children = defaultdict(list)
        for page in reversed(built.pages):
            children[page.parent].append(page)
        waiting = [(0, built.pages[0])]
        while waiting:
            depth, page = waiting.pop()
            self.stdout.write("  " * depth + tidy(f"{page.name} · {name_of(page.url)}"))
            waiting += [(depth + 1, child) for child in children[page.url]]
        self.stdout.write(f"\n{len(built.pages):,} in the tree.")
        for entry in built.left_out:
            examples = tidy(", ".join(entry["examples"]))
            self.stdout.write(f"{entry['pages']:,} left out. {REASONS[entry['reason']]}: {examples}")


def _described(options: dict[str, Any]) -> SiteTree:
    crawled = "://" in options["site"]
    tree = SiteTree(
        home=options["site"] if crawled else options["base_url"],
        folder="" if crawled else str(Path(options["site"]).absolute()),
        method=options["method"],
        max_pages=options["max_pages"] or (CRAWL_PAGES if crawled else MOST_PAGES),
        max_depth=options["max_depth"],
    )
    if options["save"] and not tree.home:
        raise CommandError("To save a folder's tree, say where it is published: --base-url https://news.example/")
    tree.clean_fields(exclude=() if tree.home else ("home",))
    return tree

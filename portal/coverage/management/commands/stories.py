from typing import Any

from detection.text.analyser import tidy
from portal.coverage.fingerprints import STORIES
from portal.coverage.reports import stories_report
from portal.mining.commands import ResultsCommand
from portal.mining.models import Run

SHOWN_ARTICLES, SHOWN_TERMS = 3, 12


class Command(ResultsCommand):
    help = "List the stories that the press is writing about, by their TF*PDF weight."
    analysis = STORIES

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return stories_report(run, top)

    def empty_report(self) -> dict[str, Any]:
        return {"stories": [], "terms": [], "arrivals": []}

    def show(self, report: dict[str, Any]) -> None:
        for place, story in enumerate(report["stories"], 1):
            articles = story["articles"]
            self.stdout.write(f"\n{place:>2}. {tidy(story['title'])}", self.style.MIGRATE_LABEL)
            self.stdout.write(f"    weight {story['weight']:.2f} · index {story['index']:,} · {story['stage']}")
            for article in articles[:SHOWN_ARTICLES]:
                self.stdout.write("    " + tidy(f"{article['source']} {article['url']}"))
            if (more := len(articles) - SHOWN_ARTICLES) > 0:
                self.stdout.write(f"    and {more} more")
        if report["stories"]:
            self.stdout.write(
                "\nHeaviest terms: " + ", ".join(entry["term"] for entry in report["terms"][:SHOWN_TERMS])
            )
        else:
            self.stdout.write("\nNo article was published in the window. Add some with `groundswell import_articles`.")

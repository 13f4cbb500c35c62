from typing import Any

from detection.text.analyser import tidy
from detection.topics.signals import MISSES
from portal.mining.commands import ResultsCommand
from portal.mining.models import Run
from portal.mining.reports import topics_report
from portal.mining.runs import TOPICS

SHOWN_ARTICLES = SHOWN_QUERIES = 5


class Command(ResultsCommand):
    help = "List the topics that readers care about, with their supporting articles."
    analysis = TOPICS

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return topics_report(run, top)

    def empty_report(self) -> dict[str, Any]:
        return {"topics": [], "unmet": [], "near_misses": []}

    def show(self, report: dict[str, Any]) -> None:
        for place, topic in enumerate(report["topics"], 1):
            self.stdout.write(f"\n{place:>2}. {tidy(topic['title'])}", self.style.MIGRATE_LABEL)
            facts = [f"{topic['readers']:,} readers", topic["stage"], topic["category"], _queries(topic)]
            self.stdout.write("    " + tidy(" · ".join(filter(None, facts))))
            for article in topic["articles"][:SHOWN_ARTICLES]:
                self.stdout.write(f"    {article['probability']:>4.0%}  {tidy(article['title'])}  {article['url']}")
            if (more := len(topic["articles"]) - SHOWN_ARTICLES) > 0:
                self.stdout.write(f"          and {more} more")
        if not report["topics"]:
            self.stdout.write("\nNothing qualified as a topic.")
            for miss in report["near_misses"]:
                self.stdout.write(f"    {tidy(miss['title'])} ({miss['readers']:,} readers). {MISSES[miss['reason']]}")
        if report["unmet"]:
            self.stdout.write("\nSearched for and not found", self.style.MIGRATE_LABEL)
            for gap in report["unmet"]:
                self.stdout.write(f"    {gap['readers']:,} readers · {tidy(_queries(gap))}")


def _queries(item: dict[str, Any]) -> str:
    return ", ".join(f"“{entry['query']}”" for entry in item["queries"][:SHOWN_QUERIES])

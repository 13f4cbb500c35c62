from typing import Any

from detection.text.analyser import tidy
from portal.coverage.fingerprints import THEMES
from portal.coverage.reports import themes_report
from portal.mining.commands import ResultsCommand
from portal.mining.models import Run


class Command(ResultsCommand):
    help = "List the themes of the week's short posts, with the words that came and went."
    analysis = THEMES

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return themes_report(run, top, run.as_of)

    def show(self, report: dict[str, Any]) -> None:
        for place, theme in enumerate(report["themes"], 1):
            self.stdout.write(f"\n{place:>2}. {', '.join(theme['words'])}", self.style.MIGRATE_LABEL)
            self.stdout.write(f"    {theme['posts']:,} posts · weight {theme['weight']:.1f} · {theme['stage']}")
            if changes := [*(f"+{word}" for word in theme["came"]), *(f"−{word}" for word in theme["went"])]:
                self.stdout.write("    " + " ".join(changes))
            for post in theme["leading_posts"][:1]:
                self.stdout.write(f"    “{tidy(post['text'])[:280]}”")
        if not report["themes"]:
            self.stdout.write("\nNo theme in that week's posts. Add posts with `groundswell import_posts`.")

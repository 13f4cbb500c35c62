"""Reader demand against our coverage and others'."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from detection.coverage.verdicts import Verdict
from portal.coverage.balance import Subject, ledger_of
from portal.coverage.fingerprints import COVERAGE
from portal.coverage.reports import subject_report
from portal.coverage.words import VERDICTS
from portal.editor.coverage.drawing import balance_bars
from portal.editor.scope import Scope, scoped
from portal.editor.tables import csv_response, wanted_table

PAGE = 50
ON_A_CARD = 3
_ADVICE = {
    Verdict.THIN: (_("Write more"), _("Every wanted subject has enough from us.")),
    Verdict.MISSED: (_("Catch up"), _("The others agree on nothing that we lack.")),
    Verdict.UNREAD: (_("Promote or let go"), _("What we cover heavily is being read.")),
}
_COLUMNS = ("title", "verdict", "stage", "readers", "ours", "theirs", "rivals", "unanswered", "topic", "story")


class VerdictFilter(forms.Form):
    verdict = forms.ChoiceField(
        label=_("Verdict"), required=False, choices=[("", _("All")), *((one.value, VERDICTS[one]) for one in Verdict)]
    )


@scoped(COVERAGE, top=12)
def coverage(request: HttpRequest, scope: Scope) -> HttpResponse:
    chooser = VerdictFilter(request.GET)
    context: dict[str, object] = {"scope": scope, "chooser": chooser}
    ledger = ledger_of(scope.run, scope.top, scope.moment) if scope.run else None
    chosen = chooser.cleaned_data["verdict"] if chooser.is_valid() else ""
    subjects = [] if not ledger else ledger.flagged(chosen) if chosen else ledger.subjects
    if wanted_table(request):
        return _table(subjects)
    if ledger and ledger.subjects:
        page = Paginator(subjects, PAGE).get_page(request.GET.get("page"))
        cards = [
            {
                "verdict": verdict,
                "label": VERDICTS[verdict],
                "advice": advice,
                "all_well": all_well,
                "count": ledger.counts[verdict],
                "subjects": ledger.flagged(verdict)[:ON_A_CARD],
            }
            for verdict, (advice, all_well) in _ADVICE.items()
        ]
        rows = [
            (subject, subject.verdict and _ADVICE[subject.verdict][0], bars)
            for subject, bars in zip(page, balance_bars([subject.balance for subject in page]), strict=True)
        ]
        context |= {"ledger": ledger, "page": page, "cards": cards, "rows": rows}
    return render(request, "editor/coverage/balance.html", context)


def _table(subjects: list[Subject]) -> HttpResponse:
    cells = ([report[name] for name in _COLUMNS] for report in map(subject_report, subjects))
    rows = (["; ".join(cell) if isinstance(cell, list) else cell for cell in row] for row in cells)
    return csv_response("coverage", _COLUMNS, rows)

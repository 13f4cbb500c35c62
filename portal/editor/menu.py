"""The editors' pages, under the questions that they answer."""

from django.utils.translation import gettext_lazy as _

MENU = [
    ("", [(_("Desk"), "desk")]),
    (_("What do readers want?"), [(_("Topics"), "topics"), (_("Timeline"), "timeline"), (_("Unmet demand"), "unmet")]),
    (_("Are we covering it?"), [(_("Demand and coverage"), "coverage"), (_("Stories"), "stories")]),
    (_("How is it changing?"), [(_("Themes"), "themes"), (_("Compare"), "compare"), (_("Most read"), "top")]),
    (_("How do readers get around?"), [(_("Paths"), "paths"), (_("Sections"), "sections")]),
    (
        _("What have we decided?"),
        [(_("Curation"), "curation"), (_("Shown to readers"), "approvals"), (_("Withdrawn"), "withdrawals")],
    ),
]

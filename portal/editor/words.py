"""What the pages call things that are stored as keys."""

from django.utils.translation import gettext_lazy as _

STAGES = {
    "birth": _("Birth"),
    "growth": _("Growth"),
    "maturity": _("Maturity"),
    "decline": _("Decline"),
    "disappearance": _("Disappearance"),
}

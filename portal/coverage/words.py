from django.utils.translation import gettext_lazy as _

from detection.coverage.verdicts import Verdict

VERDICTS = {
    Verdict.THIN: _("Wanted and thinly covered"),
    Verdict.MISSED: _("Covered by others, not by us"),
    Verdict.UNREAD: _("Heavily covered and unread"),
    None: _("In balance"),
}

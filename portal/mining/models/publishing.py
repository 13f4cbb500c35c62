from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.base.models import Singleton


class Publishing(Singleton):
    """What readers are shown of the topics."""

    trending = models.BooleanField(
        _("show trending topics"),
        default=True,
        help_text=_("On the home page and at /trending/: headlines and editors’ titles of topics with five readers."),
    )
    needs_approval = models.BooleanField(
        _("require an editor’s approval"), default=False, help_text=_("Of each topic, before readers see it.")
    )
    feed = models.BooleanField(_("Atom feed"), default=False, help_text=_("At /trending/feed.atom."))
    widget = models.BooleanField(
        _("widget"), default=False, help_text=_("At /trending/widget/, for an iframe on any other site.")
    )

    class Meta:
        verbose_name = verbose_name_plural = _("topics for readers")

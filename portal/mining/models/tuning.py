from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.base.fields import SpanField
from portal.base.models import Singleton

_SHARE = [MinValueValidator(0), MaxValueValidator(1)]


class Tuning(Singleton):
    method = models.CharField(_("method"), max_length=20, default="adaptive")
    seed_threshold = models.FloatField(_("seed threshold"), null=True, blank=True, validators=_SHARE)
    probability_threshold = models.FloatField(_("probability threshold"), null=True, blank=True, validators=_SHARE)
    window = SpanField(_("window"), default=timedelta(hours=24))
    bucket = SpanField(_("bucket"), default=timedelta(hours=1))
    interval = SpanField(_("interval"), default=timedelta(minutes=1))

    class Meta:
        verbose_name = verbose_name_plural = _("tuning")

    def clean(self) -> None:
        if self.bucket > self.window:
            raise ValidationError({"bucket": _("A bucket cannot be longer than the window.")})

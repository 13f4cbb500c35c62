from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from detection.topics.methods import METHODS
from portal.base.fields import SpanField
from portal.base.models import Singleton

SHORTEST_SPAN, LONGEST_SPAN = timedelta(minutes=1), timedelta(days=31)
MOST_BUCKETS = 1500
_SHARE = [MinValueValidator(0), MaxValueValidator(1)]


def method_choices() -> list[tuple[str, str]]:
    return [(name, method.label) for name, method in METHODS.items()]


def check_spans(window: timedelta, bucket: timedelta) -> None:
    """Raise ValidationError, keyed by the field at fault, unless a run can use these."""
    if not SHORTEST_SPAN <= window <= LONGEST_SPAN:
        raise ValidationError({"window": _("The window must be from a minute (1m) to a month (31d).")})
    if not SHORTEST_SPAN <= bucket <= window:
        raise ValidationError({"bucket": _("The bucket must be from a minute (1m) to the length of the window.")})
    if window / bucket > MOST_BUCKETS:
        message = _("A window holds at most %(most)d buckets. Choose a longer bucket.") % {"most": MOST_BUCKETS}
        raise ValidationError({"bucket": message})


def validate_interval(interval: timedelta) -> None:
    if not timedelta(seconds=5) <= interval <= timedelta(days=1):
        raise ValidationError(_("Choose from five seconds (5s) to a day (24h)."))


class Tuning(Singleton):
    method = models.CharField(
        _("method"),
        max_length=20,
        default="adaptive",
        choices=method_choices,
        help_text=_("The paper's methods are there for comparison. On real logs they find little at their thresholds."),
    )
    seed_threshold = models.FloatField(
        _("seed threshold"),
        null=True,
        blank=True,
        validators=_SHARE,
        help_text=_("From 0 to 1. Raise it for fewer, surer topics. Left empty, the method's own."),
    )
    probability_threshold = models.FloatField(
        _("probability threshold"),
        null=True,
        blank=True,
        validators=_SHARE,
        help_text=_("From 0 to 1. Raise it for fewer, surer supporting articles. Left empty, the method's own."),
    )
    window = SpanField(
        _("window"),
        default=timedelta(hours=24),
        help_text=_("How far back attention counts, such as 6h, 24h or 7d. Baselines reach further."),
    )
    bucket = SpanField(
        _("bucket"),
        default=timedelta(hours=1),
        help_text=_("The step of the sparklines and of the paper's burst measure, such as 15m or 1h."),
    )
    interval = SpanField(
        _("interval"),
        default=timedelta(minutes=1),
        validators=[validate_interval],
        help_text=_("How often topics are mined, such as 30s or 5m."),
    )
    embedding_model = models.CharField(
        _("embedding model"),
        max_length=300,
        blank=True,
        help_text=_(
            "Optional. The name of an ONNX sentence model on Hugging Face, such as Xenova/all-MiniLM-L6-v2, or a "
            "folder that holds one. It helps to group articles that share no words, and needs the embeddings extra."
        ),
    )
    readjust = models.BooleanField(
        _("readjust by itself"),
        default=False,
        help_text=_(
            "Once a day, move each threshold by at most 0.05 toward the value that editors' marks suggest. "
            "Every move is listed under Adjustments, where it can be reversed."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("tuning")

    def clean(self) -> None:
        check_spans(self.window, self.bucket)

    def thresholds(self) -> tuple[float, float]:
        """The seed and probability thresholds in force."""
        own = METHODS[self.method]
        return (
            own.seed_threshold if self.seed_threshold is None else self.seed_threshold,
            own.probability_threshold if self.probability_threshold is None else self.probability_threshold,
        )


class Adjustment(models.Model):
    """A threshold that the paper's ReAdjust step moved."""

    threshold = models.CharField(_("threshold"), max_length=30)  # the name of a field of `Tuning`
    method = models.CharField(_("method"), max_length=20)
    before = models.FloatField(_("before"))
    after = models.FloatField(_("after"))
    marks = models.PositiveIntegerField(_("marks"))
    made = models.DateTimeField(_("made"), auto_now_add=True)
    reversed_by = models.CharField(_("reversed by"), max_length=150, blank=True)

    def __str__(self) -> str:
        return f"{self.threshold.replace('_', ' ')} {self.before:.2f} → {self.after:.2f}"

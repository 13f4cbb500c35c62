"""A duration that the admin shows and takes as 15m, 24h or 7d."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db import models

from portal.base.times import format_duration, parse_duration


class DurationInput(forms.Field):
    def prepare_value(self, value: Any) -> Any:
        return format_duration(value) if isinstance(value, timedelta) else value

    def to_python(self, value: Any) -> timedelta | None:
        if value in self.empty_values:
            return None
        try:
            return value if isinstance(value, timedelta) else parse_duration(value)
        except ValueError as error:
            raise forms.ValidationError(str(error), code="invalid") from None


class SpanField(models.DurationField):
    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return super().formfield(**{**kwargs, "form_class": DurationInput})

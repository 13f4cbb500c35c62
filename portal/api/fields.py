from datetime import datetime, timedelta
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotFound

from detection.text.analyser import tidy
from portal.articles.addresses import url_key
from portal.base.times import format_duration, parse_duration, parse_moment


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)


class Known(Id):
    """An id, which is read as its row."""

    def __init__(self, model: Any, **options: Any) -> None:
        super().__init__(**options)
        self._model = model

    def run_validation(self, *args: Any, **kwargs: Any) -> Any:
        if row := self._model.objects.filter(pk=super().run_validation(*args, **kwargs)).first():
            return row
        raise NotFound(f"No {self._model._meta.verbose_name} has that id.")


class Moment(serializers.DateTimeField):
    """Takes what the command line takes: ISO 8601, in the site's zone unless it has one, or epoch time."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            return parse_moment(str(value))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field({"type": "string", "example": "24h"})
class Span(serializers.Field):
    def to_internal_value(self, data: Any) -> timedelta:
        try:
            return parse_duration(str(data))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None

    def to_representation(self, value: timedelta) -> str:
        return format_duration(value)


def optional_text(help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, help_text=help_text)


class Typed(serializers.CharField):
    """Text from a search box. Control characters are left out, where they would be refused."""

    def __init__(self, **options: Any) -> None:
        super().__init__(default="", allow_blank=True, **options)

    def to_internal_value(self, data: Any) -> str:
        return tidy(super().to_internal_value(data))


class Address(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        url = super().to_internal_value(data)
        try:
            url_key(url)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None
        return url

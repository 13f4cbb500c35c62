from datetime import datetime, timedelta
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from portal.base.times import format_duration, parse_duration, parse_moment


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)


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

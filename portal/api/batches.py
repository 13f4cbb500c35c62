"""Rows sent in bulk. A faulty row is named and left out, and the rest are stored."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.response import Response

from portal.api.fields import Moment
from portal.base.times import parse_moment
from portal.intake.report import Report

T = TypeVar("T")


class FaultSerializer(serializers.Serializer):
    row = serializers.IntegerField(help_text="From 1.")
    cause = serializers.CharField()


class ReportSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    rejected = serializers.IntegerField()
    dropped = serializers.DictField(child=serializers.IntegerField(), required=False, help_text="Rows by reason.")
    faults = FaultSerializer(many=True, help_text="The first 1,000.")


def _text(value: Any) -> str:
    if type(value) not in (str, int):
        raise ValueError("it must be text")
    return str(value)


def _number(value: Any) -> int:
    if type(value) not in (str, int, float) or not (digits := str(value).removesuffix(".0")).isdecimal():
        raise ValueError("it must be a whole number from 0 up")
    return int(digits)


def _texts(value: Any) -> list[str]:
    if not isinstance(value, list):
        raise ValueError("it must be a list of texts")
    return list(map(_text, value))


_READERS: dict[type, Callable[[Any], Any]] = {
    serializers.CharField: _text,
    serializers.IntegerField: _number,
    serializers.ListField: _texts,
    Moment: lambda value: parse_moment(str(value)[:60]),
}


class Batch:
    """One kind of row. Its serializer gives the fields and documents them, but is too slow to run on each row."""

    def __init__(self, row: type[serializers.Serializer], most: int) -> None:
        self._row, self._most = row, most

    @cached_property
    def _readers(self) -> list[tuple[str, Callable[[Any], Any], bool]]:
        return [(name, _READERS[type(field)], field.required) for name, field in self._row().fields.items()]

    def documented(self, description: str, answer: type[serializers.Serializer] = ReportSerializer) -> Any:
        limit = f"Send one row, or a list of up to {self._most:,}. The status is 400 if no row could be used."
        return extend_schema(description=f"{description} {limit}", request=self._row(many=True), responses=answer)

    def read(self, body: Any, make: Callable[..., T]) -> tuple[dict[int, T], list[tuple[int, str]]]:
        """`make` of each sound row's fields, by the row's number, and the faults of the others."""
        rows = [body] if isinstance(body, dict) else body
        if not isinstance(rows, list) or len(rows) > self._most:
            raise ParseError(f"Send one JSON object, or a list of up to {self._most:,}.")
        made, faults = {}, []
        for number, row in enumerate(rows, 1):
            try:
                made[number] = make(**self._fields(row))
            except ValueError as error:
                faults.append((number, str(error)))
        return made, faults

    def _fields(self, row: Any) -> dict[str, Any]:
        if not isinstance(row, dict):
            raise ValueError("a row must be a JSON object")
        fields = {}
        for name, read, required in self._readers:
            if (value := row.get(name)) is not None and value != "":
                try:
                    fields[name] = read(value)
                except ValueError as error:
                    raise ValueError(f"{name}: {error}") from None
            elif required:
                raise ValueError(f"{name} is empty")
        return fields


def answer(report: Report, **more: Any) -> Response:
    faults = [{"row": number, "cause": cause} for number, cause in report.faults]
    useless = report.rejected and not report.kept and not +report.dropped
    return Response(report.as_json() | {"faults": faults, **more}, status=400 if useless else 200)

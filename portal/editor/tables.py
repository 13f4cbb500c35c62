"""Any table as a CSV file."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header


def wanted_table(request: HttpRequest) -> str:
    """The table that `?csv=NAME` asks for, or nothing for the page itself."""
    return request.GET.get("csv", "")


def csv_response(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    response.write("\ufeff")  # without it Excel misreads anything but ASCII
    csv.writer(response).writerows([_cell(value) for value in row] for row in (header, *rows))
    return response


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat(timespec="seconds")
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{value}"  # a spreadsheet would run it as a formula
    return value

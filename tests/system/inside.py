"""Work that is done inside a site's own process, on its database."""

import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

from django.apps import apps
from django.db import transaction

from tests.portal import factories

_AWKWARD = '"a",\\N\r\n\\.\n地震 🔥 '
# For each kind of field, a value that is easily spoilt on the way, and one that is easily taken for none.
_VALUES = {
    "BinaryField": (b'\0\xff\\x"', b""),
    "BooleanField": (True, False),
    "CharField": (_AWKWARD, ""),
    "DateField": (date(2026, 3, 29), date(1969, 1, 1)),
    "DateTimeField": (datetime(2026, 3, 29, 1, 2, 3, 450, UTC), datetime(1969, 1, 1, tzinfo=UTC)),
    "DecimalField": (Decimal("1.5"), Decimal(0)),
    "DurationField": (timedelta(days=400, microseconds=1), timedelta(0)),
    "FloatField": (0.1 + 0.2, 0.0),
    "JSONField": ({_AWKWARD: [0.1, None, 2**62]}, 0),
    "TextField": (_AWKWARD, ""),
    "TimeField": (time(1, 2, 3, 4), time()),
    "UUIDField": (UUID(int=2**127), UUID(int=0)),
    "BigIntegerField": (-(2**63), 0),
    "GenericIPAddressField": ("2001:db8::1", "192.0.2.1"),
}
_FIRST_ID = 9000


def call(site, function, *arguments):
    """What `function` returns when `site` runs it."""
    module, name = function.__module__, function.__name__
    return json.loads(site.shell(f"import json, {module} as there; print(json.dumps(there.{name}(*{arguments!r})))"))


def _models():
    return apps.get_models(include_auto_created=True)


def _value(field, row):
    kind = field.get_internal_type()
    if field.null and row:
        return None
    if field.is_relation:
        return _value(field.target_field, row)
    if kind.endswith("AutoField"):
        return _FIRST_ID + row
    value = (7, 0)[row] if kind.endswith("IntegerField") and kind not in _VALUES else _VALUES[kind][row]
    return value[: field.max_length] if isinstance(value, str) else value


@transaction.atomic
def fill_every_table():
    for model in _models():
        rows = [{field.attname: _value(field, row) for field in model._meta.concrete_fields} for row in (0, 1)]
        model._base_manager.bulk_create(model(**row) for row in rows)


def every_row():
    """By table, as Django reads them."""

    def spelt(value):
        return json.dumps(bytes(value) if isinstance(value, memoryview) else value, sort_keys=True, default=str)

    return {
        model._meta.db_table: sorted([spelt(value) for value in row] for row in model._base_manager.values_list())
        for model in _models()
    }


def write_articles_with_a_click_each():
    while True:
        with transaction.atomic():
            factories.clicks(factories.article("Harbour fire"), "fire", 1)

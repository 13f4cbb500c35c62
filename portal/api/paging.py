from typing import Any

from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from portal.api.fields import Id


class PageQuery(serializers.Serializer):
    size = serializers.IntegerField(min_value=1, max_value=500, default=50)
    before = Id(required=False, help_text="Only lower ids. `next` sets it for you.")


class NewestFirst(BasePagination):
    """Pages by id, so the millionth row costs no more than the first, and new rows shift nothing."""

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        size, before = view.asked["size"], view.asked.get("before")
        rows = list((queryset.filter(pk__lt=before) if before else queryset).order_by("-pk")[: size + 1])
        self.next = None
        if len(rows) > size:
            last = rows[size - 1]
            pk = last["id"] if isinstance(last, dict) else last.pk
            self.next = replace_query_param(request.build_absolute_uri(), "before", pk)
        return rows[:size]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.next, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        properties = {"next": {"type": "string", "format": "uri", "nullable": True}, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}

"""JSON in and out."""

import json
from typing import Any

from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.utils.encoders import JSONEncoder

LARGEST_BODY = 20 * 2**20


class TooLarge(APIException):
    status_code = 413
    default_detail = f"A request may hold {LARGEST_BODY // 2**20} MiB. Send smaller batches."


class BoundedJSON(BaseParser):
    media_type = "application/json"

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        body = stream.read(LARGEST_BODY + 1)
        if len(body) > LARGEST_BODY:
            raise TooLarge
        try:
            return json.loads(body)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not JSON: {error}") from None


class JSON(BaseRenderer):
    media_type, format, charset = "application/json", "json", None
    _encode = JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        """A refusal may quote half a character, which JSON can spell and UTF-8 cannot."""
        return b"" if data is None else self._encode(data).encode(errors="replace")

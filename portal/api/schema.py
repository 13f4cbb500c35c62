"""What the OpenAPI document says of every endpoint: its scope, its query and its refusals."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema

_REFUSALS = {
    "400": "The request is malformed. The body names each field and its fault.",
    "401": "No valid token was sent.",
    "403": "The token lacks the scope, or the user the role.",
    "404": "There is no such thing.",
    "429": "Too many requests. Wait for as long as Retry-After says.",
}
_OF_BODIES = {"413": "The body is too large.", "415": "The body is not sent as application/json."}


class Bearer(OpenApiAuthenticationExtension):
    target_class = "portal.api.access.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Schema(AutoSchema):
    view: Any

    def get_override_parameters(self) -> list[Any]:
        return [self.view.query] if self.view.query and self.method == "GET" else []

    def get_operation_id(self) -> str:
        name = super().get_operation_id()
        return name if "{" in self.path else name.replace("_retrieve", "_list")

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            summary, _, rest = operation.get("description", "").partition("\n")
            operation["summary"] = summary.rstrip(".")
            operation["description"] = f"{rest.strip()}\n\nScope: `{self.view.needs[self.method]}`.".strip()
            refusals = _REFUSALS | (_OF_BODIES if "requestBody" in operation else {})
            for status, text in refusals.items():
                operation["responses"].setdefault(status, {"description": text})
        return operation

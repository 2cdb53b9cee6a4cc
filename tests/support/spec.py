"""The committed OpenAPI document, for holding answers against it."""

import json
import re
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import-untyped]

SPEC = json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_text())
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    f"{method.upper()} {path}": op for path, ops in SPEC["paths"].items() for method, op in ops.items()
}


def operation_for(method: str, url: str) -> Any:
    """None if the request matches no route."""
    request = f"{method} {url.partition('?')[0]}"
    for route, operation in OPERATIONS.items():
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), request):
            return operation
    return None


def documented_codes(operation: Any, status: int) -> list[str]:
    description = operation["responses"].get(str(status), {}).get("description", "")
    return re.findall(r"^`(\w+)`:", description, re.MULTILINE)


def check(value: Any, schema: Any) -> None:
    """Stricter than the spec: a field that it does not describe is a fault."""
    closed = {name: {**each, "additionalProperties": False} for name, each in SCHEMAS.items()}
    jsonschema.Draft4Validator({**schema, "components": {"schemas": closed}}).validate(value)

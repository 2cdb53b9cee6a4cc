"""The committed OpenAPI document, for holding answers against it."""

import json
import re
from pathlib import Path
from typing import Any

SPEC = json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_text())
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

"""OpenAPI links, which tell tools where an answer leads. The fuzz test follows them to reach real games."""

import re
from typing import Any

_SEATED = {"id": "/game/id", "invite": "/invite"}
# For each operation that makes something: where its answer has the values of other operations' paths.
_SOURCES = {"createGame": _SEATED, "joinGame": _SEATED, "createGuest": {"account_id": "/account/id"}}


def add_links(spec: dict[str, Any]) -> None:
    """Links each source to every operation whose path it can fill in."""
    operations = {
        operation["operationId"]: (operation, re.findall(r"{(\w+)}", path))
        for path, methods in spec["paths"].items()
        for operation in methods.values()
    }
    for source, values in _SOURCES.items():
        links: dict[str, Any] = {
            name: {
                "operationId": name,
                "parameters": {each: f"$response.body#{values[each]}" for each in wanted},
            }
            for name, (_, wanted) in operations.items()
            if wanted and set(wanted) <= set(values)
        }
        if "makeMove" in links:
            links["makeMove"]["requestBody"] = "$response.body#/game/legal_moves/0"
        operations[source][0]["responses"]["201"]["links"] = links

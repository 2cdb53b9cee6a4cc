"""Declaring an operation once, for both serving it and the spec."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec
from flask import Response, current_app, request
from flask_smorest import Blueprint
from marshmallow import Schema

from thirty_one.api.call import Call
from thirty_one.api.describe import Success, describe
from thirty_one.api.fields import Request
from thirty_one.api.reading import read_body, read_query
from thirty_one.game.refusal import Refusal
from thirty_one.tables.visit import visit

Handler = Callable[[Call], object]


def as_json(answer: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(answer) + b"\n", status, content_type="application/json")


class Resource:
    def __init__(self, name: str, description: str) -> None:
        self.blueprint = Blueprint(name, __name__, description=description)

    def operation(
        self,
        route: str,
        operation_id: str,
        *answers: Success,
        body: type[Request] | None = None,
        body_example: object = None,
        query: type[Request] | None = None,
        headers: type[Schema] | None = None,
        token: Literal["needed", "optional"] | None = None,
        guard: Callable[[Call], None] | None = None,
        errors: Sequence[str] = (),
    ) -> Callable[[Handler], Handler]:
        """`route` is a method and a path. The handler's docstring is the summary and the description."""
        method, path = route.split()
        body_schema, query_schema = (body or Request)(), (query or Request)()
        strict = path.startswith("/v1/")  # pages and probes get tracking parameters that are nobody's fault

        def read(call: Call) -> None:
            try:
                if strict and (query or call.environ.get("QUERY_STRING")):
                    call.query = query_schema.read(read_query(call.environ))
                if method == "POST":
                    call.body = body_schema.read(read_body(call.environ))
            except Refusal:
                if token:  # a wrong game or token is said first
                    found = visit(call.house, call.caller)
                    _ = found.own_seat if token == "needed" else None
                raise

        def register(handler: Handler) -> Handler:
            def serve(**path_values: str) -> Response:
                environ = request.environ
                environ["thirty_one.facts"]["route"] = path
                house, guards = current_app.extensions["thirty_one"]
                call = Call(house, guards, environ, path_values)
                if guard:
                    guard(call)
                read(call)
                answer = handler(call)
                return answer if isinstance(answer, Response) else as_json(answer, answers[0].status)

            serve.__doc__ = handler.__doc__
            doc: dict[str, Any] = describe(route, answers, errors, token, body, body_example, query, headers)
            # The documented twin only lends its notes: calling through it would cost every request.
            serve._apidoc = self.blueprint.doc(operationId=operation_id, **doc)(serve)._apidoc  # type: ignore[attr-defined]
            rule = path.replace("{", "<").replace("}", ">")
            self.blueprint.add_url_rule(rule, operation_id, serve, methods=[method])
            return handler

        return register

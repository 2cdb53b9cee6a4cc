"""Our subclasses of flask-smorest's `Api` and `Blueprint`."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import flask_smorest
from marshmallow import Schema

from thirty_one.api.extensions.openapi import Handler, problems
from thirty_one.api.extensions.parser import parser
from thirty_one.api.extensions.problems import handle_error
from thirty_one.api.schemas.problem import ProblemSchema


class Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = ProblemSchema
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its own problems
    handle_http_exception = staticmethod(handle_error)


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = parser
    doc = staticmethod(problems)  # with no codes, it is flask-smorest's `doc` without the wrapper

    if TYPE_CHECKING:  # flask-smorest has no type annotations
        alt_response: Callable[..., Callable[[Handler], Handler]]

    def arguments(self, schema: type[Schema], **options: Any) -> Callable[[Handler], Handler]:
        """As flask-smorest's. A body is documented as required only if one of its fields is."""
        instance = schema()  # given the class, webargs would build an instance for every request
        required = any(field.required for field in instance.fields.values())
        return super().arguments(instance, required=required, **options)  # type: ignore[no-any-return]

    def response(self, status: int, schema: object = None, **options: Any) -> Callable[[Handler], Handler]:
        """As flask-smorest's. It also refuses a query or body that no `arguments` above it has read."""
        serialise: Callable[[Handler], Handler] = super().response(status, schema, **options)

        def decorator(handler: Handler) -> Handler:
            @wraps(handler)
            def wrapper(*args: Any, **kwargs: Any) -> Any:
                parser.refuse_unread_input()
                return handler(*args, **kwargs)

            return serialise(wrapper)

        return decorator

"""The webargs parser behind `@blp.arguments`. It reads input as people send it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NoReturn

from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from thirty_one.api.extensions.body import parse_body, parse_form, read_body
from thirty_one.api.extensions.messages import reason_of
from thirty_one.api.extensions.schemas import MOST_ERRORS, RequestSchema
from thirty_one.errors import Refusal

_QUERY_WAS_READ, _BODY_WAS_READ = "thirty_one.query_was_read", "thirty_one.body_was_read"
_NO_FIELDS = RequestSchema()


class LenientParser(FlaskParser):
    def get_default_request(self) -> Request:
        """The request itself. Each use of Flask's proxy would look it up again."""
        return request._get_current_object()  # type: ignore[attr-defined,no-any-return]

    def load_json(self, req: Request, schema: Schema) -> Any:
        req.environ[_BODY_WAS_READ] = True
        assert isinstance(schema, RequestSchema)
        charset = req.mimetype_params.get("charset") if ";" in req.environ.get("CONTENT_TYPE", "") else None
        return parse_body(read_body(req.environ), charset, schema.list_fields)

    def load_querystring(self, req: Request, schema: Schema) -> dict[str, Any]:
        req.environ[_QUERY_WAS_READ] = True
        return parse_form(req.query_string, is_query=True)

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        [messages] = error.messages_dict.values()  # webargs has put them under their location
        raise invalid_request(messages)

    def refuse_unread_input(self) -> None:
        """A misspelt parameter or field is an error even on a route that takes none."""
        req = self.get_default_request()
        if not req.path.startswith("/v1/"):  # links to pages often gain tracking parameters
            return
        if req.query_string and _QUERY_WAS_READ not in req.environ:
            self.parse(_NO_FIELDS, location="query")
        if req.method in ("POST", "PUT", "PATCH") and _BODY_WAS_READ not in req.environ:
            self.parse(_NO_FIELDS, location="json")


parser = LenientParser()


def invalid_request(messages: object) -> Refusal:
    """The refusal for marshmallow's nested error messages."""
    errors = list(islice(_flattened("", messages), MOST_ERRORS))
    detail = " ".join(f"{error['field']}: {error['detail']}" for error in errors[:3])
    return Refusal("invalid_request", detail, errors=errors)


def _flattened(path: str, messages: Any) -> Iterator[dict[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _flattened(path if name == "_schema" else f"{path}.{name}", inner)
    else:
        for message in messages:
            yield {"field": path[1:] or "body", "reason": reason_of(message), "detail": str(message)}

"""Validation messages that carry a reason, by which a client can translate them."""

from typing import Any, Self

from marshmallow import ValidationError, fields

from thirty_one.errors import FieldReason

_BUILT_IN = {
    fields.Field.default_error_messages["required"]: FieldReason.REQUIRED,
    fields.Field.default_error_messages["null"]: FieldReason.WRONG_TYPE,
    fields.String.default_error_messages["invalid"]: FieldReason.WRONG_TYPE,
}


class Message(str):
    """marshmallow passes its messages on as they are, so the reason stays with the text."""

    reason: FieldReason

    @classmethod
    def of(cls, reason: FieldReason, text: str) -> Self:
        message = cls(text)
        message.reason = reason
        return message

    def format(self, *args: Any, **values: Any) -> Self:
        """marshmallow formats some messages, which would otherwise give a plain string."""
        return self


def refused(reason: FieldReason, text: str, field: str = "_schema") -> ValidationError:
    return ValidationError(Message.of(reason, text), field)


def required(text: str) -> dict[str, Any]:
    """A field's `error_messages`."""
    return {"required": Message.of(FieldReason.REQUIRED, text)}


def reason_of(message: str) -> FieldReason:
    return message.reason if isinstance(message, Message) else _BUILT_IN.get(message, FieldReason.INVALID)

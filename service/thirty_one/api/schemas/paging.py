"""What lists and long polls have in common."""

from marshmallow import fields

from thirty_one.api.extensions.fields import LAST_VERSION, Integer
from thirty_one.api.extensions.schemas import describe
from thirty_one.infra.waiters import LONGEST_WAIT


def limit_field(default: int, things: str) -> Integer:
    return Integer(1, 100, load_default=default, metadata=describe(f"{things} per page."))


def next_field() -> fields.String:
    return fields.String(metadata=describe("The `cursor` for the next page, if there is one."))


def wait_field(condition: str) -> Integer:
    text = f"Seconds to wait if {condition}. More than {LONGEST_WAIT} is cut to that."
    return Integer(0, LAST_VERSION, load_default=0, metadata=describe(text))

"""House rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from thirty_one.engine.value import Value
from thirty_one.errors import invalid

Score = int | float
Choices = Mapping[str, Sequence[Any]]

YES_OR_NO = (True, False)
THREE_OF_A_KIND = (0, 30, 30.5)


class Rules(Value, frozen=True):
    scoring: str
    three_of_a_kind: Score
    knock_after_move: bool
    points_to_win: int | None = None
    lives: int | None = None
    free_ride: bool | None = None
    knocker_penalty: int | None = None


def agree_rules(
    variant: str, defaults: Rules, choices: Choices, wishes: Mapping[str, Any], field: str
) -> Rules:
    """The defaults with the wishes applied, or a refusal that names the rule after `field`."""
    agreed = {}
    for rule, wish in wishes.items():
        if rule not in choices:
            raise invalid(field + rule, f"{variant} has no such house rule; it has {', '.join(choices)}.")
        values = choices[rule]
        if wish not in values:
            raise invalid(field + rule, f"In {variant} this must be {_in_words(values)}.")
        agreed[rule] = values[values.index(wish)]  # 30.0 becomes 30
    rules = replace(defaults, **agreed)
    if rules.scoring == "any_suit" and rules.three_of_a_kind:
        raise invalid(field + "three_of_a_kind", "With any_suit scoring this must be 0; choose same_suit.")
    return rules


def _in_words(values: Sequence[Any]) -> str:
    if isinstance(values, range):
        return f"from {values[0]} to {values[-1]}"
    return " or ".join(str(value).lower() for value in values)

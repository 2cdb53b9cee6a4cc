"""The variants, and the score of a hand."""

import re
from typing import Any

from marshmallow import ValidationError, fields

from thirty_one.api.call import Call
from thirty_one.api.describe import Success
from thirty_one.api.fields import CardField, Word, about
from thirty_one.api.resource import Resource
from thirty_one.api.schemas.answer import Answer, many, number, one, text, whole
from thirty_one.api.schemas.requests import HandRules
from thirty_one.api.schemas.view import RulesSchema
from thirty_one.game.variants import VARIANTS

rules = Resource("rules", "The variants, and what a hand is worth.")


class RuleChoicesSchema(Answer):
    """The values that each house rule may take. A rule that is absent does not exist in this variant."""

    scoring = many(fields.String(), "Ways to score.")
    three_of_a_kind = many(number("A score."), "Only 0 goes with `any_suit`.")
    knock_after_move = many(fields.Boolean(), "Yes or no.")
    points_to_win = many(fields.Integer(), "Points.")
    lives = many(fields.Integer(), "Lives.")
    free_ride = many(fields.Boolean(), "Yes or no.")
    knocker_penalty = many(fields.Integer(), "Lives.")


class VariantSchema(Answer):
    """A way to play."""

    name = text("What to send as `variant`.", always=True)
    summary = text("For people.", always=True)
    pack = whole("How many cards it has.", always=True)
    min_seats = whole("The smallest table.", always=True)
    max_seats = whole("The largest table.", always=True)
    defaults = one(RulesSchema, always=True)
    house_rules = one(RuleChoicesSchema, always=True)


class VariantListSchema(Answer):
    """All the ways to play."""

    variants = many(VariantSchema, "The default one first.", always=True)


class HandScoreSchema(Answer):
    """What a hand is worth."""

    score = number("30.5 is a score too.", always=True)


class Hand(fields.String):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        # Without commas, a card ends with its suit.
        typed = value.split(",") if "," in value else re.split(r"(?<=[SHDCshdc♠♥♦♣])(?!\W*$)", value)
        hand = tuple(CardField().deserialize(each) for each in typed if each.strip())
        if len(hand) != 3 or len(set(hand)) != 3:
            raise ValidationError("Give three different cards, as in AS,KH,10D.")
        return hand


class ScoreQuery(HandRules):
    cards = Hand(
        required=True,
        metadata=about("Three cards, between commas.", example="AS,KH,10D"),
        error_messages={"required": "Give three cards, as in AS,KH,10D."},
    )
    variant = Word(VARIANTS, load_default="classic", metadata=about("Whose rules apply."))


def _variants() -> dict[str, Any]:
    return {
        "variants": [
            {
                "name": variant.name,
                "summary": variant.summary,
                "pack": len(variant.pack),
                "min_seats": variant.min_seats,
                "max_seats": variant.max_seats,
                "defaults": variant.defaults,
                "house_rules": {rule: list(values) for rule, values in variant.choices.items()},
            }
            for variant in VARIANTS.values()
        ]
    }


@rules.operation(
    "GET /v1/variants",
    "listVariants",
    Success(200, "The variants.", VariantListSchema, {"variants": _variants()["variants"][1:2]}),
)
def list_variants(call: Call) -> object:
    """List the variants, with their house rules"""
    return _variants()


@rules.operation(
    "GET /v1/score", "scoreHand", Success(200, "Its score.", HandScoreSchema, {"score": 31}), query=ScoreQuery
)
def score_hand(call: Call) -> object:
    """Score a hand"""
    variant, hand = VARIANTS[call.query.pop("variant")], call.query.pop("cards")
    for card in hand:
        variant.check_card(card, "cards")
    return {"score": variant.score(hand, variant.rules(call.query, field=""))}

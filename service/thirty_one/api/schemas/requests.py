"""The bodies that set up a game and its seats."""

from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields

from thirty_one.api.call import KEY_PATTERN
from thirty_one.api.fields import (
    CardField,
    Flag,
    Invite,
    Name,
    Number,
    Request,
    Several,
    Text,
    Whole,
    Word,
    about,
)
from thirty_one.bots.levels import LEVELS
from thirty_one.game.clock import LONGEST_TURN_SECONDS
from thirty_one.game.events import Deal
from thirty_one.game.setup import Setup
from thirty_one.game.variants import VARIANTS


def _name() -> Name:
    return Name(metadata=about("What the others see: any script, no control characters."))


def _entropy() -> Text:
    return Text(200, metadata=about("Random text of your own. It is mixed into every shuffle."))


class HandRules(Request):
    scoring = Word(("any_suit", "same_suit"), metadata=about("Whether only cards of one suit add up."))
    three_of_a_kind = Number(
        metadata=about(
            "The score of three of a rank: 0, 30 or 30.5. Only 0 with `any_suit`.", format="double"
        )
    )


class HouseRulesSchema(HandRules):
    """Changes to the variant's rules. `listVariants` gives each variant's choices and defaults."""

    knock_after_move = Flag(metadata=about("Whether a seat may knock as it ends a move."))
    points_to_win = Whole(1, 99, metadata=about("Classic only."))
    lives = Whole(1, 9, metadata=about("Scat and Schwimmen only."))
    free_ride = Flag(metadata=about("Whether a seat plays on at 0 lives. Scat and Schwimmen only."))
    knocker_penalty = Whole(1, 2, metadata=about("Lives that a knocker loses who alone is lowest."))


class DealSchema(Request):
    """Cards that are not secret, for practice and tests. Every seat sees so in `dealing`."""

    class Meta:
        unknown = EXCLUDE  # for the spec, as records have it too; `Request` refuses what is unknown

    seed = Text(1000, metadata=about("The same seed, settings and moves give the same game, bots included."))
    decks = Several(
        Several(CardField(), 52),
        100,
        metadata=about("Round N is dealt from list N, top card first. Other cards and rounds are shuffled."),
    )

    def load(self, data: Any, **options: Any) -> Deal:
        deal = super().load(data, **options)
        if "seed" not in deal and not deal.get("decks"):
            raise ValidationError({"_schema": ["Give a seed or at least one deck, or leave it out."]})
        return Deal(deal.get("seed"), tuple(map(tuple, deal.get("decks", ()))) or None)


class NewGameSchema(Request):
    """Every field is optional: an empty body deals a classic game against the Basic bot."""

    name = _name()
    opponents = Several(
        Word(("human", *LEVELS)),
        max(variant.max_seats for variant in VARIANTS.values()) - 1,
        least=1,
        metadata=about("Seats 1 and up. One Basic bot by default. With a `human`, the game waits."),
    )
    variant = Word(VARIANTS, metadata=about("`classic` by default."))
    rules = fields.Nested(HouseRulesSchema)
    turn_seconds = Whole(
        1,
        LONGEST_TURN_SECONDS,
        metadata=about(
            "A clock for each turn of a person; the first of each later round has 10 seconds more. When it "
            "runs out, the Basic bot finishes that turn. By default there is none, or 60 if `listed`."
        ),
    )
    listed = Flag(metadata=about("Show the game in the lobby. Needs a `human` opponent. False by default."))
    hints = Flag(metadata=about("Allow hints. By default, only if the host is the only person."))
    entropy = _entropy()
    deal = fields.Nested(DealSchema)

    def load(self, data: Any, **options: Any) -> Setup:
        return Setup(**super().load(data, **options))


class NewSeatSchema(Request):
    invite = Invite(
        required=True,
        metadata=about("In any letter case, with or without spaces and hyphens."),
        error_messages={"required": "Give the invite that the host shared."},
    )
    name = _name()
    entropy = _entropy()


class StartOptionsSchema(Request):
    bot = Word(LEVELS, metadata=about("Who takes the open seats. Without it they close."))


class RematchOptionsSchema(Request):
    entropy = _entropy()


class KeyHeader(Schema):
    key = fields.String(
        data_key="Idempotency-Key",
        metadata=about(
            "A secret random UUID. For 24 hours, the same key and body give the same game and token.",
            pattern=f"^{KEY_PATTERN}$",
        ),
    )


class NewGameHeaders(KeyHeader):
    # Not a security scheme: generated clients would then demand a token before there is a game.
    api_key = fields.String(
        data_key="X-API-Key", metadata=about("Only if the server's operator gave you one.")
    )

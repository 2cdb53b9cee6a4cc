"""Events, and what carries them: updates and records."""

from marshmallow import fields

from thirty_one.api.schemas.answer import Answer, cards, flag, many, moment, one, text, whole
from thirty_one.api.schemas.requests import DealSchema
from thirty_one.api.schemas.view import (
    DEALINGS,
    PLAYERS,
    GameSchema,
    OccupantSchema,
    RoundResultSchema,
    RulesSchema,
)


class GameEventSchema(Answer):
    """Something that happened. One flat object serves all kinds; what the caller may not see is left out."""

    version = whole("1, 2, 3 and so on, with no gaps for any caller.", always=True)
    kind = text(
        "`created`, `joined`, `left`, `started`, `dealt`, `drew`, `discarded`, `swapped`, `passed`, "
        "`knocked`, `table_turned`, `round_ended`, `game_ended` or `rematch_offered`. Skip any other.",
        always=True,
    )
    at = moment("When.", always=True)
    seat = whole("Who acted.")
    source = text("`drew`: `stock` or `upcard`.")
    card = text("`drew` (from the stock, only for that seat) and `discarded`.")
    gave = cards("`swapped`: from the hand.")
    took = cards("`swapped`: from the table. In the dealer's unseen exchange, only for that seat.")
    cards = cards("`dealt`: the caller's hand. `table_turned`: the table.")
    automatic = flag("`knocked`, only for that seat: whether a 31 knocked by itself.")
    timed_out = flag("True if the clock made this move.")
    round = whole("`dealt`: its number.")
    dealer = whole("`dealt`: a seat.")
    upcard = text("`dealt`: the card turned up.")
    stock = whole("`dealt`: how many cards it has.")
    result = one(RoundResultSchema)
    name = text("`joined` and `left`: of the person.")
    player = text(f"`joined` and `left`: what the seat now is. {PLAYERS}")
    seats = many(OccupantSchema, "`created` and `started`.")
    reason = text("`game_ended`: `won`, `deserted`, `expired`, `too_long` or `operator`.")
    winner = whole("`game_ended`: the seat that won.")
    game_id = text("`rematch_offered`: the next game.")
    variant = text("`created`.")
    rules = one(RulesSchema)
    host = whole("`created`.")
    listed = flag("`created`.")
    hints = flag("`created`.")
    turn_seconds = whole("`created`.")
    dealing = text(f"`created`: {DEALINGS}")
    commitment = text("`created`: the SHA-256 of the shuffle's seed.")


class UpdateSchema(Answer):
    """Events, and the caller's view as of the last of them."""

    game = one(GameSchema, always=True)
    events = many(GameEventSchema, "After the version named or moved at, else from the first.", always=True)
    more = flag("If true, ask for the events after `game.version`.", always=True)


class SeatedUpdateSchema(UpdateSchema):
    """An update for someone who has just taken a seat."""

    token = text("Send it as `Authorization: Bearer TOKEN`. It cannot be looked up later.", always=True)
    invite = text("While the game waits: what others need to join.")


class RecordedEventSchema(GameEventSchema):
    """An event with nothing hidden."""

    deck = cards("`dealt`: the whole deck, top card first.")
    order = many(fields.Integer(), "`dealt`: the seats dealt to, in that order.")
    unseen = flag("`swapped`: true for the dealer's exchange.")
    entropy = text("`created` and `joined`: what that person gave.")
    deal = one(DealSchema)
    rules_version = whole("`created`.")
    shuffle_version = whole("`created`.")


class GameRecordSchema(Answer):
    """A whole game, which `thirty-one verify` checks with no server."""

    format = whole("1.", always=True)
    id = text("The game's.", always=True)
    seed = text("The shuffle's, in hex.", always=True)
    commitment = text("The SHA-256 of the seed's bytes, in hex.", always=True)
    events = many(RecordedEventSchema, "Up to `game_ended`.", always=True)

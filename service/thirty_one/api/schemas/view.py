"""The view."""

from marshmallow import fields

from thirty_one.api.schemas.answer import Answer, cards, flag, many, moment, number, one, text, whole
from thirty_one.api.schemas.move import MoveSchema

PLAYERS = "`open`, `closed`, `human`, or a bot's level: `random`, `basic`, `advanced`."
DEALINGS = "`secret`; or `seeded` or `stacked`, if the host may know the cards."


class RulesSchema(Answer):
    """The house rules in force."""

    scoring = text("`any_suit` or `same_suit`.", always=True)
    three_of_a_kind = number("The score of three of a rank, if that is higher.", always=True)
    knock_after_move = flag("Whether a seat may knock as it ends a move.", always=True)
    points_to_win = whole("In a game of points.")
    lives = whole("In a game of lives: how many each seat starts with.")
    free_ride = flag("Whether a seat plays on at 0 lives.")
    knocker_penalty = whole("Lives that a knocker loses who alone is lowest.")


class OccupantSchema(Answer):
    """Who has a seat."""

    seat = whole("From 0.", always=True)
    name = text("Absent for an open or closed seat. It is the player's own text: show it as text.")
    player = text(PLAYERS, always=True)


class SeatSchema(OccupantSchema):
    """A seat, and how it stands."""

    points = whole("In a game of points.")
    lives = whole("In a game of lives.")
    out = flag("Whether it is out of the game, or closed.", always=True)
    known_cards = cards("The cards that all saw this seat take, and that it still holds.", always=True)


class RoundSchema(Answer):
    """The round in play: there from a deal to that round's end."""

    number = whole("From 1.", always=True)
    first_version = whole("The version of its `dealt` event.", always=True)
    dealer = whole("A seat.", always=True)
    turn = whole("The seat that has to move.", always=True)
    phase = text("`draw` or `discard`; in Schwimmen, `choose` or `swap`.", always=True)
    upcard = text("The top discard.")
    table = cards("In Schwimmen, once it is face up.")
    discards = cards("The face-up pile, upcard last. In Schwimmen, the replaced table cards.", always=True)
    stock = whole("How many cards it has.", always=True)
    passes = whole("In Schwimmen: passes in a row.")
    knocker = whole("The seat that has knocked, which makes this the last lap.")
    deadline = moment("When the clock ends this turn.")


class YouSchema(Answer):
    """The caller's seat. Spectators have none."""

    seat = whole("From 0.", always=True)
    hand = cards("Four cards in the `discard` phase, none outside a round, else three.", always=True)
    score = number("Of a hand of three.")
    drawn = text("In the `discard` phase: the new card.")


class ShownHandSchema(Answer):
    """A hand at the showdown."""

    seat = whole("Whose it is.", always=True)
    cards = cards("Its three cards.", always=True)
    score = number("What they are worth.", always=True)
    lives_lost = whole("In a game of lives.")


class RoundResultSchema(Answer):
    """How a round ended."""

    number = whole("The round.", always=True)
    reason = text("`knock`, `thirty_one`, `three_aces`, `stock` or `turn_limit`.", always=True)
    hands = many(ShownHandSchema, "Of each seat that played the round.", always=True)
    knocker = whole("The seat that knocked.")
    winners = many(fields.Integer(), "In a game of points: the seats that took one.")
    losers = many(fields.Integer(), "In a game of lives: the seats that lost any.")


class FairnessSchema(Answer):
    """Keep this from the start of a game, to check its record against."""

    commitment = text("The SHA-256 of the shuffle's seed, in hex.", always=True)


class RematchSchema(Answer):
    """The next game, once someone has asked for it."""

    id = text("Its id.", always=True)


class GameSchema(Answer):
    """The view: the table as the caller sees it. It is enough to draw the table and to play."""

    id = text("Whoever has it can watch the game.", always=True)
    version = whole("The number of events so far.", always=True)
    status = text("`waiting`, `playing`, `finished` or `abandoned`.", always=True)
    variant = text("`classic`, `scat` or `schwimmen`.", always=True)
    dealing = text(DEALINGS, always=True)
    host = whole("The seat that may start the game.", always=True)
    listed = flag("Whether the lobby shows it while it waits.", always=True)
    hints = flag("Whether hints are allowed.", always=True)
    turn_seconds = whole("The turn clock, if there is one.")
    invite = text("While the game waits: for the seated, and in the lobby.")
    rules = one(RulesSchema, always=True)
    seats = many(SeatSchema, "In order.", always=True)
    round = one(RoundSchema)
    you = one(YouSchema)
    legal_moves = many(MoveSchema, "All of them on your turn; else, and in the past, empty.", always=True)
    last_round = one(RoundResultSchema)
    winner = whole("The seat that won, once `finished`.")
    rematch = one(RematchSchema)
    fairness = one(FairnessSchema, always=True)


class LobbySchema(Answer):
    """A page of the games that wait for players."""

    games = many(GameSchema, "Newest first.", always=True)
    next = text("The `cursor` for the next page, if there is one.")

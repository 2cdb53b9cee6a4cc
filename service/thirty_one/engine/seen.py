"""An event as one seat, or a spectator, sees it. A field is shown only if it is named here."""

from datetime import datetime
from typing import Any

from thirty_one.engine import events as e
from thirty_one.engine.cards import Card, Cards
from thirty_one.engine.rules import Rules
from thirty_one.engine.value import Value
from thirty_one.engine.versions import rules_of
from thirty_one.engine.words import Player


class SeenEvent(Value, frozen=True):
    version: int
    kind: str
    at: datetime
    seat: int | None = None
    source: str | None = None
    card: Card | None = None
    cards: Cards | None = None
    gave: Cards | None = None
    took: Cards | None = None
    automatic: bool | None = None
    timed_out: bool = False
    round: int | None = None
    dealer: int | None = None
    upcard: Card | None = None
    stock: int | None = None
    result: e.RoundResult | None = None
    name: str | None = None
    player: Player | None = None
    seats: tuple[e.Occupant, ...] | None = None
    reason: str | None = None  # an EndReason or a LeaveReason
    winner: int | None = None
    game_id: str | None = None
    variant: str | None = None
    rules: Rules | None = None
    host: int | None = None
    listed: bool | None = None
    hints: bool | None = None
    turn_seconds: int | None = None
    dealing: str | None = None
    commitment: str | None = None
    first_dealer: int | None = None
    forfeit_after: int | None = None
    matched: bool = False
    rated: bool = False
    forfeit_first_turn: bool = False
    voided: bool = False


_SETTINGS = ("variant", "seats", "host", "listed", "hints", "turn_seconds", "dealing", "commitment")
_PUBLIC: dict[type, tuple[str, ...]] = {
    e.Created: (*_SETTINGS, "first_dealer", "forfeit_after", "forfeit_first_turn", "matched", "rated"),
    e.Joined: ("seat", "name", "player"),
    e.Left: ("seat", "name", "player", "reason"),
    e.Started: ("seats",),
    e.Dealt: ("round", "dealer", "upcard", "stock"),
    e.Drew: ("seat", "source", "timed_out"),
    e.Discarded: ("seat", "card", "timed_out"),
    e.Swapped: ("seat", "gave", "timed_out"),
    e.Passed: ("seat", "timed_out"),
    e.Knocked: ("seat", "timed_out"),
    e.TableTurned: ("cards",),
    e.Restocked: ("stock",),
    e.RoundEnded: ("result",),
    e.GameEnded: ("reason", "winner", "voided"),
    e.RematchOffered: ("seat", "game_id"),
}


def seen(entry: e.Entry, seat: int | None) -> SeenEvent:
    event = entry.event
    shown: dict[str, Any] = {field: getattr(event, field) for field in _PUBLIC[type(event)]}
    match event:
        case e.Drew() if event.seat == seat or event.source == "upcard":
            shown["card"] = event.card
        case e.Swapped() if event.seat == seat or not event.unseen:
            shown["took"] = event.took
        case e.Knocked() if event.seat == seat:
            shown["automatic"] = event.automatic
        case e.Dealt() if seat in event.order:
            shown["cards"] = event.hand(seat)
        case e.Created():
            shown["rules"] = rules_of(event)
    return SeenEvent(entry.version, str(event.__struct_config__.tag), entry.at, **shown)

"""Events, in words."""

from collections.abc import Iterator

from thirty_one.engine.events import RoundResult
from thirty_one.engine.seen import SeenEvent
from thirty_one.engine.words import LeaveReason, Player
from thirty_one.features.games.terminal import Report

_HOW_THEY_WENT: dict[str | None, str] = {
    LeaveReason.KICKED: "was removed by another player",
    LeaveReason.ABSENT: "was removed for missing turns",
    None: "left",
}


def describe_events(report: Report) -> Iterator[str]:
    for event in report.events:
        if event.result:
            yield from showdown(report, event.result, event.version)
        elif sentence := _sentence(report, event):
            yield sentence


def who(report: Report, seat: int, version: int) -> str:
    """With the seat's number, since two seats may have one name."""
    return f"{report.name_at(seat, version) or 'Nobody'} (seat {seat})"


def showdown(report: Report, result: RoundResult, version: int) -> Iterator[str]:
    yield f"Round {result.number} ended: {result.reason.replace('_', ' ')}"
    for hand in result.hands:
        lost = f"-{hand.lives_lost}" if hand.lives_lost else ""
        change = "+1" if hand.seat in (result.winners or ()) else lost
        yield f"  {' '.join(hand.cards):11} = {hand.score:<4} {change:2}  {who(report, hand.seat, version)}"


def _sentence(report: Report, event: SeenEvent) -> str | None:
    """None for an event that the table itself shows."""
    match event.kind:
        case "joined":
            return f"{event.name} sat down in seat {event.seat}."
        case "left" if event.player == Player.CLOSED:
            return f"{event.name} (seat {event.seat}) declined."
        case "left":
            sequel = "" if event.player == Player.OPEN else " A bot plays on."
            return f"{event.name} (seat {event.seat}) {_HOW_THEY_WENT[event.reason]}.{sequel}"
        case "dealt":
            return f"{who(report, event.dealer or 0, event.version)} dealt round {event.round}."
        case "table_turned":
            return f"The table was turned up: {' '.join(event.cards or ())}."
        case "restocked":
            return "The discards were shuffled into a new stock."
    if event.seat is None or not (action := _action(event)):
        return None
    is_mine = report.view.you is not None and report.view.you.seat == event.seat
    actor = "You" if is_mine else who(report, event.seat, event.version)
    return f"{actor} {action}{' (out of time)' if event.timed_out else ''}."


def _action(event: SeenEvent) -> str | None:
    match event.kind:
        case "drew" if event.source == "upcard":
            return f"took the upcard, {event.card}"
        case "drew":
            return f"drew {event.card or 'a card'} from the stock"
        case "discarded":
            return f"discarded {event.card}"
        case "swapped":
            return f"swapped {' '.join(event.gave or ())} for {' '.join(event.took or ('the unseen table',))}"
        case "knocked":
            return "knocked automatically, with 31" if event.automatic else "knocked"
        case "passed":
            return "passed"
        case "rematch_offered":
            return "offered a rematch"
    return None

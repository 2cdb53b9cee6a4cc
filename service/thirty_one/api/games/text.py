"""A view drawn for a terminal."""

import msgspec

from thirty_one.engine.events import RoundResult
from thirty_one.engine.view import RoundView, SeatView, View
from thirty_one.engine.words import Phase, Status


def draw(view: View) -> str:
    goal = f"first to {view.rules.points_to_win}" if view.rules.points_to_win else "last seat left wins"
    parts = [
        [f"Thirty-One: {view.variant}, {goal} ({view.dealing} deal, version {view.version})"],
        _showdown(view, view.last_round) if view.last_round else [],
        [_heading(view), *(_seat(view, seat) for seat in view.seats)],
        _cards(view, view.round) if view.round else [],
        _moves(view),
    ]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _heading(view: View) -> str:
    if view.winner is not None:
        return f"{view.seats[view.winner].name} has won."
    if view.round:
        return f"Round {view.round.number}" + ("" if view.round.knocker is None else ", last lap")
    invite = f" Invite: {view.invite}" if view.invite else ""
    return {Status.WAITING: f"Waiting for players.{invite}", Status.ABANDONED: "Abandoned."}.get(
        view.status, "Playing"
    )


def _seat(view: View, seat: SeatView) -> str:
    round = view.round
    notes = {
        "you": view.you and view.you.seat == seat.seat,
        "dealer": round and round.dealer == seat.seat,
        "knocked": round and round.knocker == seat.seat,
        "out": seat.out and seat.name,
        f"took {' '.join(seat.known_cards)}": seat.known_cards,
    }
    said = ", ".join(note for note, applies in notes.items() if applies)
    standing = f"{seat.points:2} pts" if seat.lives is None else f"{seat.lives} lives"
    mark = ">" if round and round.turn == seat.seat else " "
    # The name comes after the columns, as its width on screen is unknown.
    return f"{mark} {standing}  {seat.name or f'({seat.player})'}" + (f" ({said})" if said else "")


def _cards(view: View, round: RoundView) -> list[str]:
    if round.phase in (Phase.CHOOSE, Phase.SWAP):
        lines = [f"Table   {' '.join(round.table or ['??'] * 3)}   Stock {round.stock}"]
    else:
        lines = [f"Upcard  {round.upcard or '--'}   Stock {round.stock}"]
    if view.you and view.you.hand:
        note = f"(drew {view.you.drawn})" if view.you.drawn else f"= {view.you.score}"
        lines.append(f"Hand    {' '.join(view.you.hand)}  {note}")
    if round.deadline:
        lines.append(f"Clock   until {round.deadline:%Y-%m-%d %H:%M:%S} UTC")
    return lines


def _showdown(view: View, result: RoundResult) -> list[str]:
    lines = [f"Round {result.number} ended: {result.reason.replace('_', ' ')}"]
    for hand in result.hands:
        change = (
            "+1" if hand.seat in (result.winners or ()) else f"-{hand.lives_lost}" if hand.lives_lost else ""
        )
        lines.append(
            f"  {' '.join(hand.cards):11} = {hand.score:<4} {change:2}  {view.seats[hand.seat].name}"
        )
    return lines


def _moves(view: View) -> list[str]:
    moves = [msgspec.structs.replace(move, version=None) for move in view.legal_moves if not move.knock]
    lines = [f"  {msgspec.json.encode(move).decode()}" for move in moves]
    if any(move.knock for move in view.legal_moves):
        lines.append('  Add "knock":true to knock as well.')
    return ["Your moves:", *lines] if lines else []

"""Making a move."""

from thirty_one.game.decide import decide
from thirty_one.game.moves import Move
from thirty_one.game.refusal import Refusal
from thirty_one.store import log
from thirty_one.tables.draft import Draft
from thirty_one.tables.house import House
from thirty_one.tables.updates import PAGE, Update, update_of
from thirty_one.tables.visit import Caller, Visit, visit


def make_move(house: House, caller: Caller, move: Move) -> Update:
    found = visit(house, caller)
    game, seat = found.game, found.own_seat
    sent = f"{seat} {move}"
    if move.version in (None, game.version):
        draft = Draft(house, game, found.now)
        draft.add(decide(game, seat, move), "person")
        if change := draft.commit(sent):
            return update_of(house, change.after, seat, change.entries)
        found = visit(house, caller)
    if move.version is not None and (answer := _answer_again(house, found, move.version, sent)):
        return answer
    meant = game.version if move.version is None else move.version
    raise Refusal(
        "stale_version",
        f"This move was for version {meant}; the game is at {found.game.version}. Read it and choose again.",
    )


def _answer_again(house: House, found: Visit, version: int, sent: str) -> Update | None:
    """The answer to a retry: this seat made this very move at that version."""
    game = found.game
    entries = list(log.entries(house.database, game.id, version, min(version + PAGE, game.version)))
    return update_of(house, game, found.seat, entries) if entries and entries[0].sent == sent else None

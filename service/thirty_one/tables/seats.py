"""Joining, starting and leaving. On a clash each reads the game again and decides afresh."""

from thirty_one.game import seating
from thirty_one.game.refusal import Refusal
from thirty_one.store.lobby import invited_to
from thirty_one.tables.admission import Ticket
from thirty_one.tables.draft import Draft
from thirty_one.tables.house import House
from thirty_one.tables.lobby import no_such_invite
from thirty_one.tables.updates import Update, update_since, with_token
from thirty_one.tables.visit import Caller, HasLeft, visit


def join(house: House, invite: str, name: str | None, entropy: str | None, key: str | None) -> Update:
    ticket = Ticket("seats", key, (invite, name, entropy))
    game_id = invited_to(house.database, invite)
    while True:
        # The game before the key: a twin request that commits in between then shows in the key.
        found = visit(house, Caller(game_id, None)) if game_id else None
        if answer := ticket.earlier_answer(house):
            return answer
        if found is None:
            raise no_such_invite()
        seat = seating.lowest_open_seat(found.game)
        draft = Draft(house, found.game, found.now)
        draft.add(seating.join(found.game, seat, name, entropy))
        if change := draft.commit(admission=ticket.to_seat(seat)):
            return with_token(update_since(house, change.after, seat, 0), ticket.token)


def start(house: House, caller: Caller, bot: str | None) -> Update:
    while True:
        found = visit(house, caller)
        game, seat = found.game, found.own_seat
        if seat != game.host:
            raise Refusal("not_host", f"Only the host, in seat {game.host}, can start the game.")
        if game.dealer is not None:  # it has been dealt
            return update_since(house, game, seat, 0)
        draft = Draft(house, game, found.now)
        draft.add(seating.start(game, bot))
        if change := draft.commit():
            return update_since(house, change.after, seat, 0)


def leave(house: House, caller: Caller) -> None:
    while True:
        try:
            found = visit(house, caller)
        except HasLeft:
            return
        events = seating.leave(found.game, found.own_seat)
        draft = Draft(house, found.game, found.now)
        draft.add(events)
        if not events or draft.commit():
            return

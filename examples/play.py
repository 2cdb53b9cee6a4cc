"""A game against the Basic bot on the generated Python client, following the hints.

make clients && pip install build/clients/python && python examples/play.py [SERVER]
"""

import sys
from typing import TypeVar

from thirty_one_client import AuthenticatedClient, Client
from thirty_one_client.api.coaching import get_hint
from thirty_one_client.api.games import create_game
from thirty_one_client.api.play import get_events, make_move
from thirty_one_client.models import HouseRules, NewGame, Problem

T = TypeVar("T")


def ok(answer: T | Problem | None) -> T:
    if isinstance(answer, Problem):
        sys.exit(f"{answer.code}: {answer.detail}")
    if answer is None:
        sys.exit("The answer is not one of this API's.")
    return answer


server = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8031"
settings = NewGame(name="Python", rules=HouseRules(points_to_win=3))
seated = ok(create_game.sync(client=Client(server), body=settings))
me = AuthenticatedClient(server, token=seated.token)

game = seated.game
while game.status in ("waiting", "playing"):
    if game.legal_moves:
        best = ok(get_hint.sync(game.id, client=me)).moves[0]
        update = ok(make_move.sync(game.id, client=me, body=best.move))
    else:
        update = ok(get_events.sync(game.id, client=me, after=game.version, wait=30))
    for event in update.events:
        if event.result:
            print(
                f"Round {event.result.number}:", " to ".join(f"{hand.score:g}" for hand in event.result.hands)
            )
    game = update.game

print(f"Game {game.id} is {game.status}:", ", ".join(f"{seat.name} {seat.points}" for seat in game.seats))

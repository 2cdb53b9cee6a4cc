"""The spec's examples, from one short game played by the real rules, so that they cannot go stale."""

from datetime import UTC, datetime

import msgspec

from thirty_one.api.problems import CODES, document
from thirty_one.game import seating
from thirty_one.game.decide import decide
from thirty_one.game.events import Deal, Entry, Event
from thirty_one.game.moves import Move
from thirty_one.game.record import write_record
from thirty_one.game.refusal import Refusal
from thirty_one.game.replay import replay
from thirty_one.game.seen import seen
from thirty_one.game.setup import Setup, create
from thirty_one.game.state import Game
from thirty_one.game.view import view
from thirty_one.tables.updates import Update, with_token

GAME_ID = "0b1f6c1e-5d0a-4c57-9a43-3f6a1c2d7e31"
INVITE = "7K3M9QX2TB"
TOKEN = "t31_Zm9yLWV4YW1wbGUtb25seS1ub3QtYS1yZWFsLXRva2Vu"

_log: list[Entry] = []
_games: list[Game] = []


def _happen(events: list[Event], seat: int) -> Update:
    start = len(_log)
    for event in events:
        _log.append(Entry(len(_log) + 1, datetime(2027, 1, 31, 20, 31, start, tzinfo=UTC), event))
        _games.append(replay(GAME_ID, _games[-1] if _games else None, _log[-1]))
    return Update(view(_games[-1], seat), [seen(entry, seat) for entry in _log[start:]], more=False)


def problem_example(code: str) -> dict[str, object]:
    return document(Refusal(code, CODES[code][1]))


_DEAL = Deal(decks=(("AS", "2S", "9D", "9H", "4C", "JC", "KH"),))
_SETUP = Setup(name="North", opponents=("human",), rules={"points_to_win": 1}, deal=_DEAL)

CREATED = with_token(_happen([create(_SETUP, "31" * 32, INVITE)], 0), TOKEN)
WAITING = view(_games[-1], None)
JOINED = with_token(_happen(seating.join(_games[-1], 1, "South", None), 1), TOKEN)
PLAYING = view(_games[-1], 0)
STARTED = Update(PLAYING, [seen(entry, 0) for entry in _log], more=False)
MOVED = _happen(decide(_games[-1], 0, Move("draw_upcard")), 0)
_happen(decide(_games[-1], 0, Move("discard", "4C", knock=True)), 0)
_happen(decide(_games[-1], 1, Move("pass")), 1)
RECORD = msgspec.json.decode(write_record(_games[-1], _log))

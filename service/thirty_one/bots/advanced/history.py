"""The events that a seat saw, as rounds and turns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from thirty_one.engine.cards import Cards
from thirty_one.engine.events import RoundResult
from thirty_one.engine.rules import Rules
from thirty_one.engine.seen import SeenEvent


@dataclass(slots=True)
class Turn:
    kind: str  # stock, exchange (in view), stay, or the dealer's keep or gamble
    middle: Cards  # the upcard or the table, as the turn began
    gave: Cards
    took: Cards
    lap: int
    could_knock: bool
    knocked: bool = False


@dataclass(slots=True)
class PastRound:
    turns: defaultdict[int, list[Turn]] = field(default_factory=lambda: defaultdict(list))  # by seat
    result: RoundResult | None = None

    def next_lap(self, seat: int) -> int:
        turns = self.turns[seat]
        return turns[-1].lap + 1 if turns else 0


def rounds_in(events: Sequence[SeenEvent], rules: Rules) -> list[PastRound]:
    """Every round whose deal is among the events."""
    starts = [place for place, event in enumerate(events) if event.kind == "dealt"]
    knocks_from = first_lap_to_knock(rules)
    return [
        _round(events[start:end], knocks_from)
        for start, end in zip(starts, [*starts[1:], None], strict=False)
    ]


def first_lap_to_knock(rules: Rules) -> int:
    """A seat's first turn is in lap 0, and the dealer's choice in lap -1."""
    return 1 if rules.forbids_first_lap_knock else 0


def _round(events: Sequence[SeenEvent], knocks_from: int) -> PastRound:
    round = PastRound()
    middle: Cards = (events[0].upcard,) if events[0].upcard else ()
    gave: Cards
    took: Cards = ()
    last_mover = None
    knocked = False
    for event in events:
        seat, found = event.seat or 0, middle
        match event.kind:
            case "drew":
                took = middle if event.source == "upcard" else ()
                continue
            case "discarded" if event.card:
                kind, gave = "exchange" if took else "stock", (event.card,)
                middle = gave
            case "swapped" if middle:
                kind, gave, took = "exchange", event.gave or (), event.took or ()
                middle = (*(card for card in middle if card not in took), *gave)
            case "swapped":
                kind, gave, took = "gamble", event.gave or (), ()
            case "knocked" if seat == last_mover:
                round.turns[seat][-1].knocked = knocked = True
                continue
            case "knocked" | "passed":
                kind, gave, took = "stay" if middle else "keep", (), ()
            case _:
                middle = (event.cards or ()) if event.kind == "table_turned" else middle
                round.result = event.result or round.result
                continue
        turns = round.turns[seat]
        lap = (turns[-1].lap + 1) if turns else (0 if found else -1)
        could_knock = lap >= knocks_from and not knocked
        turns.append(Turn(kind, found, gave, took, lap, could_knock, event.kind == "knocked"))
        knocked = knocked or event.kind == "knocked"
        last_mover = seat
    return round

"""Which hands end a round by themselves. The variant is asked, with made-up deals."""

from functools import cache

from msgspec.structs import replace

from thirty_one.bots.advanced.hands import Hands
from thirty_one.engine.events import Knocked, RoundEnded
from thirty_one.engine.evolve import begin
from thirty_one.engine.setup import Setup, create
from thirty_one.engine.state import Round
from thirty_one.engine.value import Value
from thirty_one.engine.variants.base import Variant
from thirty_one.engine.words import Phase, Player

NEVER = 127  # above every level


class Endings(Value, frozen=True):
    """The lowest level at which a hand does each thing."""

    knocks: int  # knocks automatically, or takes the point in the last lap
    ends: int  # ends the round at once
    sweeps: int  # and costs every lower hand a life


@cache
def endings_of(variant: Variant, hands: Hands) -> Endings:
    game = begin("", create(Setup(opponents=(Player.BASIC, Player.BASIC), variant=variant.name), seed="00"))
    game = replace(game, rules=replace(game.rules, **hands.scoring))
    low = hands.named(0), hands.named(hands.stronger[0])
    knocks = ends = sweeps = NEVER
    for level in range(len(hands.strengths) - 1, 2, -1):
        held = (hands.named(int(hands.level.searchsorted(level))), *low)
        round = Round(1, 1, 2, (0, 1, 2), 1, Phase.DRAW, held, stock=variant.pack, last_mover=0)
        match variant.as_turn_ends(replace(game, round=round)):
            case Knocked():
                knocks = level
            case RoundEnded(result):
                ends = level
                sweeps = level if len(result.losers or ()) == len(low) else sweeps
    return Endings(knocks, ends, sweeps)

"""Rates every legal move."""

from collections.abc import Sequence
from typing import NamedTuple

from thirty_one.bots.advanced.final_turn import (
    counted_chance,
    is_final_turn_for_the_point,
    is_last_turn,
    ranked_by_strength,
    with_draws_averaged,
    with_ties_settled,
)
from thirty_one.bots.advanced.network import (
    GOOD,
    TIE_BREAK,
    WEIGHTS,
    WITH_KNOCK,
    WORTH,
    chance_from,
    file_name,
    load,
    network_name,
)
from thirty_one.bots.advanced.offsets import load_offsets, situation
from thirty_one.bots.advanced.options import options_by_move
from thirty_one.bots.advanced.reading import read_position
from thirty_one.bots.advanced.repetition import discount_repeats, may_repeat
from thirty_one.bots.advanced.worth import rate_options
from thirty_one.engine.moves import Move
from thirty_one.engine.seen import SeenEvent
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.view import View


class Rating(NamedTuple):
    move: Move
    chance: float  # of a good round
    worth: float  # towards winning the game, which also counts how many lives go, and whose


def rate_moves(view: View, events: Sequence[SeenEvent]) -> list[Rating]:
    """One for each legal move, from the most worth to the least."""
    variant = VARIANTS[view.variant]
    name = network_name(variant, view.rules)
    offset = load_offsets(WEIGHTS / f"{name}.json").get(situation(view), 0)
    position = read_position(view, events)
    network = load(WEIGHTS / file_name(name, position.table.seats))
    ways = list(options_by_move(view))
    options = list(dict.fromkeys(option for _, option, _ in ways))
    outputs = rate_options(network, position, options)
    last_turn = is_last_turn(position)
    if is_final_turn_for_the_point(position):
        outputs = with_draws_averaged(network, position, outputs, variant)
        outputs = with_ties_settled(position, ranked_by_strength(position, outputs))
    elif last_turn:
        outputs = ranked_by_strength(position, outputs)
    elif may_repeat(view, position):
        discount_repeats(view, events, outputs)
    best: dict[Move, Rating] = {}
    for move, option, knocks in ways:
        output, head = outputs[option], WITH_KNOCK if knocks else 0
        worth = output[head + WORTH] + TIE_BREAK * position.strengths[option.hand]
        if move not in best or worth > best[move].worth:
            counted = counted_chance(position, option, variant) if last_turn else None
            chance = chance_from(output[head + GOOD] + offset) if counted is None else counted
            best[move] = Rating(move, chance, worth)
    return sorted(best.values(), key=lambda rating: -rating.worth)

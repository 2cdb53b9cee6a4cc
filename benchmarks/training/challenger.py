"""How much can be taken from Advanced by a network trained against it alone? Run: make challenger"""

from collections.abc import Iterator
from functools import partial

from benchmarks.report import Line, command_for
from benchmarks.training.compiled import play_rounds
from benchmarks.training.recipe import train
from benchmarks.training.rule_players import FROZEN, Player
from benchmarks.training.self_play import NO_LEARNING, new_workspace
from benchmarks.training.tables import PLANS, Plan
from thirty_one.bots.advanced.network import WEIGHTS, Network, load
from thirty_one.bots.arena.rates import Rate, rate_of

SEED = 2
DECISIONS = 8_000_000
ROUNDS = 60_000
PLAYERS = [Player(), Player(FROZEN)]


def share_taken(plan: Plan, networks: tuple[Network, Network], rounds: int = ROUNDS) -> Rate:
    """The first network's share of the points won, or the second's of the lives lost."""
    work, rules, series = new_workspace(), plan.usual_rules, []
    for seed in range(rounds // plan.rounds):
        play_rounds(plan.variant, rules, PLAYERS, plan.rounds, networks, NO_LEARNING, work, seed)
        series.append((int(work.totals[1 if rules.lives else 0]), int(work.totals.sum())))
    return rate_of(series)


def challenge(name: str) -> Iterator[Line]:
    plan, advanced = PLANS[name], load(WEIGHTS / f"{name}.npz")
    rules = plan.usual_rules
    network = train(plan, lambda random: (rules, PLAYERS), DECISIONS, SEED, frozen=advanced)
    share = share_taken(plan, (network, advanced))
    # A challenger that stayed much weaker than Advanced would prove nothing.
    yield f"the challenger takes {share} in {ROUNDS:,} rounds; target 48% to 52%", 0.48 <= share.rate <= 0.52


if __name__ == "__main__":
    command_for({name: partial(challenge, name) for name in PLANS})()

"""Bots of the three levels, matched and rated by the server's own code, with no server."""

from itertools import combinations, count
from random import Random
from statistics import mean

from thirty_one.bots.arena.table import play
from thirty_one.bots.levels import LEVELS
from thirty_one.engine.standings import standings
from thirty_one.features.games.matched_games import MatchTerms
from thirty_one.features.matchmaking.grouping import SearchingTicket, form_groups
from thirty_one.features.ratings.model import Skill, after_game

TERMS = MatchTerms("classic", 2, 5)
EACH_LEVEL = 5
GAMES = 300


def test_the_levels_end_up_rated_in_order_and_matches_are_closer_than_random_pairs():
    chance = Random(15)
    levels = {f"{level} {number}": level for level in LEVELS for number in range(EACH_LEVEL)}
    skills, searching_since = dict.fromkeys(levels, Skill()), {}
    matched_gaps, random_gaps = [], []
    for second in count():
        for name in levels:
            if name not in searching_since and chance.random() < 0.1:
                searching_since[name] = second
        tickets = [
            SearchingTicket(name, skills[name].rating, second - since, False)
            for name, since in searching_since.items()
        ]
        for group in form_groups((TERMS, each) for each in tickets):
            names = chance.sample([each.account_id for each in group.tickets], 2)
            matched_gaps.append(abs(group.tickets[0].rating - group.tickets[1].rating))
            random_gaps.append(mean(abs(a.rating - b.rating) for a, b in combinations(skills.values(), 2)))
            seated = [(name, LEVELS[levels[name]]) for name in names]
            *_, game = play("classic", {"points_to_win": 5}, seated, f"simulation {len(matched_gaps)}")
            places = [each.place for each in sorted(standings(game), key=lambda each: each.seat)]
            skills |= dict(zip(names, after_game([skills[name] for name in names], places), strict=True))
            for name in names:
                del searching_since[name]
        if len(matched_gaps) >= GAMES:
            break

    by_level = [mean(skills[name].rating for name in levels if levels[name] == level) for level in LEVELS]
    print(
        f"Mean ratings {by_level}; gaps {mean(matched_gaps):.0f} matched, {mean(random_gaps):.0f} at random"
    )
    assert by_level[0] < by_level[1] < by_level[2]
    assert mean(matched_gaps) < mean(random_gaps) * 2 / 3

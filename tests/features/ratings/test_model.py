from random import Random

import pytest

from thirty_one.features.ratings.model import Skill, after_game


def test_the_first_games_give_the_figures_that_stored_ratings_rest_on():
    """If a new version of the library changes these, `rebuild` would change everyone's rating."""
    winner, loser = after_game([Skill(), Skill()], [1, 2])
    assert [(each.rating, each.games, each.wins) for each in (winner, loser)] == [(1553, 1, 1), (1447, 1, 0)]
    assert [each.rating for each in after_game([winner, loser, Skill(), Skill()], [4, 1, 2, 2])] == [
        1382,
        1618,
        1500,
        1500,
    ]


@pytest.mark.parametrize(
    ("places", "ratings", "sigmas"),
    [
        ([1, 2], [1580, 1601], [7.897316, 3.978228]),
        ([1, 1], [1517, 1616], [7.897316, 3.978228]),
        ([1, 2, 2], [1624, 1592, 1379], [7.528966, 3.951116, 5.768509]),
        ([2, 2, 1], [1444, 1589, 1479], [7.528966, 3.951116, 5.768509]),
        ([1, 2, 3, 3], [1698, 1625, 1358, 1530], [6.916358, 3.875893, 5.552289, 1.992812]),
        ([4, 2, 2, 1], [1320, 1594, 1416, 1553], [6.916358, 3.875893, 5.552289, 1.992812]),
    ],
)
def test_ties_and_unequal_players_give_the_figures_that_stored_ratings_rest_on(places, ratings, sigmas):
    before = [Skill(25, 25 / 3), Skill(31, 4), Skill(19, 6), Skill(27, 2)][: len(places)]
    after = after_game(before, places)
    assert [each.rating for each in after] == ratings
    assert [each.sigma for each in after] == pytest.approx(sigmas, abs=1e-6)


def test_equal_players_who_tie_get_equal_ratings():
    assert [each.rating for each in after_game([Skill()] * 4, [1, 2, 3, 3])] == [1658, 1553, 1395, 1395]


def test_a_win_never_lowers_a_rating_and_no_place_earns_less_than_the_last():
    chance = Random(15)
    for _ in range(300):
        seats = chance.randint(2, 6)
        skills = [Skill(chance.gauss(25, 8), chance.uniform(1, 8.3)) for _ in range(seats)]

        def first_players_mu(*points, skills=skills):
            return after_game(skills, [1 + sum(other > each for other in points) for each in points])[0].mu

        def others(seats=seats):
            return [chance.randrange(3) for _ in range(seats - 1)]

        leaving, playing_on = (
            first_players_mu(-1, *others()),
            first_players_mu(chance.randrange(3), *others()),
        )
        assert leaving <= playing_on + 1e-9
        assert leaving < skills[0].mu < first_players_mu(9, *others())

from random import Random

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

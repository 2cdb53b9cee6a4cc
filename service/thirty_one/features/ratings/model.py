"""How a game's places change its players' ratings, by the openskill library."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import BradleyTerryFull

FIRST_RATING = 1500
_POINTS_PER_MU = 20

# It compares each two players, so a lower place always earns less, and the last place least, whatever ties
# there are above it. The library's default model, Plackett-Luce, does not promise that.
_MODEL = BradleyTerryFull()


SkillKey = tuple[str, str]  # a player's id, and a variant


class Result(NamedTuple):
    """One seat's, in one game."""

    game_number: int
    seat: int
    player_id: str
    place: int
    erased: bool
    variant: str


@dataclass(frozen=True)
class Skill:
    """One player's, in one variant."""

    mu: float = _MODEL.mu  # the estimate
    sigma: float = _MODEL.sigma  # how unsure it is
    games: int = 0
    wins: int = 0

    @property
    def rating(self) -> int:
        """From the estimate alone. With the usual `mu - 3 * sigma`, a loss could raise a rating."""
        return round(FIRST_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = _MODEL.rate(
        [[_MODEL.rating(each.mu, each.sigma)] for each in skills], ranks=[*map(float, places)]
    )
    return [
        Skill(rated.mu, rated.sigma, before.games + 1, before.wins + (place == 1))
        for before, [rated], place in zip(skills, teams, places, strict=True)
    ]


def apply_results(skills: dict[SkillKey, Skill], results: Sequence[Result]) -> dict[int, int]:
    """Updates `skills` by one game's results, and returns the changes of rating by seat."""
    keys = [(each.player_id, each.variant) for each in results]
    before = [skills.get(key, Skill()) for key in keys]
    after = after_game(before, [each.place for each in results])
    skills.update(zip(keys, after, strict=True))
    return {each.seat: new.rating - old.rating for each, old, new in zip(results, before, after, strict=True)}

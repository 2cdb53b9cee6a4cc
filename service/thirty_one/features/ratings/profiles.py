"""Accounts with their ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from thirty_one.features.accounts.account import Account
from thirty_one.features.ratings.model import Skill
from thirty_one.features.ratings.storage import read_skills
from thirty_one.infra.runtime import Runtime


@dataclass(frozen=True)
class Rating:
    variant: str
    rating: int
    games: int
    wins: int


@dataclass(frozen=True)
class Profile(Account):
    ratings: list[Rating]  # in the variants in which it has had a rated game


def profile_of(runtime: Runtime, account: Account) -> Profile:
    return profiles_of(runtime, [account])[0]


def profiles_of(runtime: Runtime, accounts: Sequence[Account]) -> list[Profile]:
    profiles = {each.id: Profile(**vars(each), ratings=[]) for each in accounts}
    for (account_id, variant), skill in read_skills(runtime.database, profiles).items():
        profiles[account_id].ratings.append(Rating(variant, skill.rating, skill.games, skill.wins))
    return list(profiles.values())


def rating_of(runtime: Runtime, account_id: str, variant: str) -> int:
    return read_skills(runtime.database, [account_id]).get((account_id, variant), Skill()).rating

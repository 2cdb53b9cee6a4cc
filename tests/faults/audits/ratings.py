"""Each rated game changed its players' ratings once."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from tests.faults.players import Wrong
from tests.support.postgres import sql


class Outcome(NamedTuple):
    account_id: str
    variant: str
    place: int
    rating_change: int | None


def audit_ratings(url, games, guests):
    shown = [outcomes for played in games if played.matched and (outcomes := _outcomes_shown(played))]
    computed = list(_outcomes_computed(url))
    if Counter(shown) != Counter(computed):
        difference = (Counter(shown) - Counter(computed)) + (Counter(computed) - Counter(shown))
        raise Wrong(f"the standings and a recomputation of the ratings differ in {list(difference)[:2]}")
    totals = defaultdict(dict)
    for account_id, variant, place, change in (each for outcomes in shown for each in outcomes):
        total = totals[account_id].setdefault(variant, {"rating": 1500, "games": 0, "wins": 0})
        total["rating"] += change
        total["games"] += 1
        total["wins"] += place == 1
    for guest in guests:
        ratings = {each.pop("variant"): each for each in guest.get("/v1/me").json["ratings"]}
        if ratings != totals[guest.id]:
            raise Wrong(f"{guest.id} has the ratings {ratings}, and its games add up to {totals[guest.id]}")
    together = sql(url, "SELECT FROM results GROUP BY player_id, xmin::text HAVING count(*) > 1")
    return {
        "rated games, each counted once": len(shown),
        "times that one commit rated an account twice": len(together),
    }


def _outcomes_shown(played):
    game = played.watcher.view()
    return frozenset(
        Outcome(played.accounts[each["seat"]], game["variant"], each["place"], each.get("rating_change"))
        for each in (game["standings"] if game.get("rated") else ())
    )


def _outcomes_computed(url):
    """By the library alone, in the server's order: games that end together may be rated in either."""
    model = BradleyTerryFull()
    skills = defaultdict(model.rating)
    rows = sql(url, "SELECT game_number, player_id::text, variant, place FROM results ORDER BY 1, seat")
    for _, its_rows in groupby(rows, lambda row: row[0]):
        places = {(account_id, variant): place for _, account_id, variant, place in its_rows}
        before = {key: _rating(skills[key]) for key in places}
        teams = model.rate([[skills[key]] for key in places], ranks=list(places.values()))
        skills.update((key, skill) for key, [skill] in zip(places, teams, strict=True))
        yield frozenset(Outcome(*key, places[key], _rating(skills[key]) - before[key]) for key in places)


def _rating(skill):
    return round(1500 + 20 * (skill.mu - 25))

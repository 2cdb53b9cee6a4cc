"""Keeping apart those who have blocked each other.

Blocks between neighbours in a pool are rare. So tables are formed without regard to them and then checked,
which costs the same however many blocks each account has.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import combinations

from thirty_one.features.blocks.checks import Pair, blocked_pairs
from thirty_one.features.games.matched_games import MatchTerms
from thirty_one.features.matchmaking.grouping import Group, SearchingTicket, form_groups_around
from thirty_one.infra.database import Database

_MOST_REGROUPED = 50  # of one pool at a time, chosen by lot so that everyone's turn comes


def without_blocked_pairs(
    database: Database, searching: list[tuple[MatchTerms, SearchingTicket]], groups: list[Group]
) -> list[Group]:
    blocked = blocked_pairs(database, (pair for group in groups for pair in _pairs(group.tickets)))
    if not blocked:
        return groups
    unsettled = {group.terms for group in groups if not blocked.isdisjoint(_pairs(group.tickets))}
    kept = [
        group
        for group in groups
        if group.terms not in unsettled
        or (blocked.isdisjoint(_pairs(group.tickets)) and not group.is_after_bot_wait)
    ]
    seated, regrouped = {each.account_id for group in kept for each in group.tickets}, list[Group]()
    for terms in unsettled:
        rest = [each for its_terms, each in searching if its_terms == terms and each.account_id not in seated]
        some = random.sample(rest, min(len(rest), _MOST_REGROUPED))
        regrouped += form_groups_around(blocked_pairs(database, _pairs(some)), terms, some)
    return [*regrouped, *kept]


def _pairs(tickets: Iterable[SearchingTicket]) -> Iterator[Pair]:
    return combinations((each.account_id for each in tickets), 2)

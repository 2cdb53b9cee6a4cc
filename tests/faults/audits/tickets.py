"""Each ticket that was not cancelled led to one game. A ticket that is lost stops its guest at once."""

from collections import defaultdict

from tests.faults.players import Wrong
from tests.support.postgres import sql


def audit_tickets(url, guests):
    seated = defaultdict(list)
    query = """SELECT account_id::text, game_id::text FROM account_seats JOIN events USING (game_id)
               WHERE version = 1 AND body::json ->> 'matched' = 'true'"""
    for account_id, game_id in sql(url, query):
        seated[account_id].append(game_id)
    for guest in guests:
        if sorted(seated[guest.id]) != sorted(guest.matched_to):
            raise Wrong(
                f"{guest.id} had tickets for {guest.matched_to}, and was seated in {seated[guest.id]}"
            )
    if left_over := sql(url, "SELECT account_id::text FROM match_tickets"):
        raise Wrong(f"every game is over, and there are still tickets of {left_over}")
    return {"tickets, each matched once": sum(len(guest.matched_to) for guest in guests)}

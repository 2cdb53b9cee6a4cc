"""What happens to tickets as people sit down, and as matched games end."""

from collections.abc import Iterator

from thirty_one.engine.events import Entry, Started
from thirty_one.engine.state import Game
from thirty_one.engine.words import Player
from thirty_one.features.games.hooks import SeatingHook
from thirty_one.features.matchmaking.storage import rated_pairs, tickets, void_games
from thirty_one.infra.unit_of_work import Statement


class FollowSeating(SeatingHook):
    def statements(self, game: Game, entries: list[Entry]) -> Iterator[Statement]:
        if game.matched and game.over:
            yield tickets.delete_for_game(game.id)
        if game.voided:
            played = game.accounts_that_played
            yield void_games.insert(
                [id for seat, id in played.items() if game.seats[seat].forfeited], game.id
            )
            yield rated_pairs.delete_for_game(list(played.values()), game.id)
        if not (game.matched or game.over) and (account_ids := _now_playing_with_others(game, entries)):
            yield tickets.end_searches(account_ids)


def _now_playing_with_others(game: Game, entries: list[Entry]) -> list[str]:
    """Those who have just sat down. At the start it is everyone, as they may have searched while waiting."""
    if sum(seat.player in (Player.HUMAN, Player.OPEN) for seat in game.seats) < 2:
        return []
    since = 0 if any(isinstance(each.event, Started) for each in entries) else entries[0].version
    return [id for seat, id in game.seated_accounts.items() if (game.seats[seat].since or 0) >= since]

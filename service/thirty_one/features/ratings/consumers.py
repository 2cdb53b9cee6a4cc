"""Rating the games that have ended."""

from collections.abc import Container, Iterator
from uuid import uuid4

from msgspec.structs import asdict, replace

from thirty_one.features.accounts.directory import lock_accounts
from thirty_one.features.games.messages import GameRated, GameResult
from thirty_one.features.ratings import storage
from thirty_one.features.ratings.model import Result, apply_results
from thirty_one.infra import outbox
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime


def rate_games(runtime: Runtime, transaction: Transaction, ended: list[GameResult]) -> None:
    games = [game for game in ended if game.awaits_rating]
    if not games:
        return
    named = (seat.account_id for game in games for seat in game.seats if seat.account_id)
    accounts = lock_accounts(transaction, named)
    first_number = storage.next_game_number(transaction)
    skills, all_results, rated = storage.read_skills(transaction, accounts), list[Result](), []
    for number, game in enumerate(games, first_number):
        results = sorted(_results(game, number, accounts))  # by seat, as `rebuild` will read them
        changes = apply_results(skills, results)
        shown = {each.seat: changes[each.seat] for each in results if not each.erased}
        standings = tuple(replace(each, rating_change=shown.get(each.seat)) for each in game.standings or ())
        rated.append(GameRated(**asdict(replace(game, standings=standings))))
        all_results += results
    storage.insert_results(transaction, all_results)
    changed = {(each.player_id, each.variant) for each in all_results if not each.erased}
    storage.write_skills(transaction, {key: skills[key] for key in changed})
    storage.note_meetings(transaction, list(accounts), list(range(first_number, first_number + len(games))))
    outbox.add(runtime, transaction, *rated)


def _results(game: GameResult, number: int, accounts: Container[str]) -> Iterator[Result]:
    """An account that was erased during the game has no rating any more, so it counts as a newcomer."""
    for standing in game.standings or ():
        account_id = game.seats[standing.seat].account_id
        is_erased = account_id is None or account_id not in accounts
        player_id = str(uuid4()) if is_erased else str(account_id)
        yield Result(number, standing.seat, player_id, standing.place, is_erased, game.variant)

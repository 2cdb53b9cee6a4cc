"""What this feature does with the outbox's messages."""

from collections.abc import Container, Iterator
from uuid import uuid4

from thirty_one.features.accounts.directory import find_accounts
from thirty_one.features.accounts.messages import AccountErased
from thirty_one.features.games.matched_games import show_rating_changes
from thirty_one.features.games.messages import GameResult
from thirty_one.features.ratings import storage
from thirty_one.features.ratings.model import Result, apply_results
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime


def rate_games(runtime: Runtime, transaction: Transaction, ended: list[GameResult]) -> None:
    games = [game for game in ended if game.rated and game.standings]  # an abandoned game has none
    if not games:
        return
    named = (seat.account_id for game in games for seat in game.seats if seat.account_id)
    accounts = find_accounts(transaction, named)
    skills, all_results = storage.read_skills(transaction, accounts), []
    for number, game in enumerate(games, storage.next_game_number(transaction)):
        results = sorted(_results(game, number, accounts))  # by seat, as `rebuild` will read them
        show_rating_changes(transaction, game.game_id, apply_results(skills, results))
        all_results += results
    storage.insert_results(transaction, all_results)
    changed = {(each.player_id, each.variant) for each in all_results if not each.erased}
    storage.write_skills(transaction, {key: skills[key] for key in changed})


def erase_ratings(runtime: Runtime, transaction: Transaction, erased: list[AccountErased]) -> None:
    for each in erased:
        storage.erase(transaction, each.account_id, str(uuid4()))


def _results(game: GameResult, number: int, accounts: Container[str]) -> Iterator[Result]:
    """An account that was erased during the game has no rating any more, so it counts as a newcomer."""
    for standing in game.standings or ():
        account_id = game.seats[standing.seat].account_id
        is_erased = account_id is None or account_id not in accounts
        player_id = str(uuid4()) if is_erased else str(account_id)
        yield Result(number, standing.seat, player_id, standing.place, is_erased, game.variant)

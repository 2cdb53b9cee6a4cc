"""What this feature does with the outbox's messages."""

from thirty_one.features.accounts.messages import AccountErased
from thirty_one.features.games.messages import GameResult
from thirty_one.features.matchmaking.storage import rated_pairs, tickets
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime


def delete_used_tickets(runtime: Runtime, transaction: Transaction, ended: list[GameResult]) -> None:
    if game_ids := [game.game_id for game in ended if game.matched]:
        tickets.delete_for_games(transaction, game_ids)


def erase_tickets(runtime: Runtime, transaction: Transaction, erased: list[AccountErased]) -> None:
    account_ids = [each.account_id for each in erased]
    tickets.delete_for_accounts(transaction, account_ids)
    rated_pairs.delete_for_accounts(transaction, account_ids)

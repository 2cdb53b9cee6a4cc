"""Webhooks: what the operator's own backend hears of games and accounts, by Standard Webhooks."""

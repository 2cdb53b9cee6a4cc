"""The secret from which a game's cards are shuffled."""

import secrets


def new_seed() -> str:
    return secrets.token_hex(32)

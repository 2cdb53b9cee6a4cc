"""Giving a person a token, and the same one when they resend their request with its key."""

import hmac
import secrets

import msgspec

from thirty_one.game.refusal import Refusal
from thirty_one.store.append import Admission
from thirty_one.store.keys import KeyUse, find_key
from thirty_one.tables.house import House
from thirty_one.tables.tokens import derived_token, hashed, new_token
from thirty_one.tables.updates import Update, catch_up, with_token
from thirty_one.tables.visit import Caller


class Ticket:
    def __init__(self, route: str, key: str | None, request: object) -> None:
        self._key = key
        self._use = None
        if key is None:
            self.token = new_token()
        else:
            # The request as it was understood, so that its spelling and order do not matter.
            body = hmac.digest(
                key.encode(), b"request:" + msgspec.json.encode(request, order="sorted"), "sha256"
            )
            self._use = KeyUse(hashed(f"{route} {key}"), body, secrets.token_bytes(16))
            self.token = derived_token(key, self._use.salt)

    def to_seat(self, seat: int) -> Admission:
        return Admission(seat, hashed(self.token), self._use)

    def earlier_answer(self, house: House) -> Update | None:
        if not (self._key and self._use and (found := find_key(house.database, self._use.hash))):
            return None
        first, game_id = found
        if first.request != self._use.request:
            raise Refusal("key_reused", "This Idempotency-Key came with another body before. Use a new one.")
        token = derived_token(self._key, first.salt)
        return with_token(catch_up(house, Caller(game_id, token)), token)

"""Gives a new player a token, and the same token when they resend the request with its Idempotency-Key."""

import hmac
import secrets

import msgspec

from thirty_one.engine.state import Game
from thirty_one.errors import Refusal
from thirty_one.features.games.access import authenticate
from thirty_one.features.games.storage.append import lock_game
from thirty_one.features.games.storage.idempotency_keys import StoredKey, find_key, insert_key
from thirty_one.features.games.storage.seat_tokens import insert_token
from thirty_one.features.games.tokens import derived_token, hashed, new_token
from thirty_one.features.games.updates import Update, seated_update
from thirty_one.features.games.writing import GameWrite
from thirty_one.infra.runtime import Runtime


class IdempotentRequest:
    """A request that gives its sender a seat. Without a key, each one counts as new."""

    def __init__(self, route: str, key: str | None, body: object) -> None:
        self._route, self._key, self._body = route, key, body
        self._salt = secrets.token_bytes(16)
        self.token = new_token() if key is None else derived_token(key, self._salt)

    def earlier_answer(self, runtime: Runtime, write: GameWrite) -> Update | None:
        """The answer for a request that has been applied already."""
        if self._key is None:
            return None
        key_hash, request_hash = self._hashes(self._key)
        if (stored := find_key(runtime.database, key_hash)) is None:
            return None
        if stored.request_hash != request_hash:
            raise Refusal("key_reused", "This Idempotency-Key came with another body before. Use a new one.")
        write.unit_of_work.add(lock_game(stored.game_id))
        holder = authenticate(runtime, stored.game_id, derived_token(self._key, stored.salt))
        return seated_update(runtime, holder.game, holder.seat, holder.token)

    def store(self, write: GameWrite, game: Game, seat: int) -> None:
        """Stores the token for the seat that the sender has just taken, and the key if there is one."""
        write.unit_of_work.add(insert_token(game, seat, hashed(self.token)))
        if self._key is not None:
            write.unit_of_work.add(insert_key(StoredKey(*self._hashes(self._key), self._salt, game.id)))

    def _hashes(self, key: str) -> tuple[bytes, bytes]:
        """Of the key and of the parsed body, so that the body's spelling and order do not matter.

        Replicas of different versions must agree on both.
        """
        body = msgspec.json.encode(self._body, order="sorted")
        return hashed(f"{self._route} {key}"), hmac.digest(key.encode(), b"request:" + body, "sha256")

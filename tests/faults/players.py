"""Players who resend as docs/api.md says, and note every move that was answered."""

import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.client import HTTPException
from uuid import uuid4

from tests.support.client import Client

PATIENCE_SECONDS = 90


class Wrong(Exception):
    """The service broke a promise."""


class Resender(Client):
    """After a 5xx or a cut connection it sends the request again, unchanged, to any server."""

    def __init__(self, servers, chance):
        self.servers, self.chance, self.counts = servers, chance, Counter()
        self.resent_at = None

    def ask(self, method, path, body=None, headers=None):
        give_up, self.resent_at = time.monotonic() + PATIENCE_SECONDS, None
        while time.monotonic() < give_up:
            try:
                answer = self.chance.choice(self.servers).ask(method, path, body, headers)
            except (OSError, HTTPException):
                answer = None
            if answer and answer.status in (200, 201):
                return answer
            if answer and answer.status != 503:  # nobody else plays at this table, so no refusal is right
                raise Wrong(f"{method} {path} {body} got {answer.text}")
            self.counts["requests resent"] += 1
            time.sleep(0.1)
            self.resent_at = datetime.now(UTC)
        raise Wrong(f"{method} {path} got no answer in {PATIENCE_SECONDS} s")


@dataclass
class PlayedGame:
    """One game, as its players were told it."""

    players: list
    answered: dict = field(default_factory=dict)  # by the version moved at: the seat, the move, the events


def sit_down(client):
    variant = client.chance.choice(("classic", "scat", "schwimmen"))
    settings = {
        "variant": variant,
        "rules": {"points_to_win": 3} if variant == "classic" else {"lives": 2},
        "opponents": client.chance.choice((["human"], ["human", "basic"], ["random", "basic"])),
        "entropy": str(uuid4()),
    }
    players = [client.seated(client.post("/v1/games", settings, _key()).json)]
    if "human" in settings["opponents"]:
        players.append(client.seated(client.post("/v1/seats", {"invite": players[0].invite}, _key()).json))
    return PlayedGame(players)


def play_to_the_end(played, client):
    players = played.players
    game = players[0].view()
    while game["status"] == "playing":
        seat = game["round"]["turn"]
        if game["legal_moves"]:
            move = client.chance.choice(game["legal_moves"])
            update = players[seat].post("/moves", move).json
            played.answered[move["version"]] = (seat, move, update["events"])
            client.counts["moves answered"] += 1
            if client.resent_at and datetime.fromisoformat(update["events"][0]["at"]) < client.resent_at:
                client.counts["resent moves that had been applied"] += 1
            game = update["game"]
        elif seat < len(players):
            game = players[seat].view()
        else:
            game = players[0].get(f"/events?after={game['version']}&wait=5").json["game"]


def _key():
    return {"Idempotency-Key": str(uuid4())}

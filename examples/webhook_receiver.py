"""Turns Thirty-One's webhooks into push messages. It prints them, where your backend would call FCM or APNs.

THIRTY_ONE_WEBHOOK_SECRET=whsec_… flask --app examples/webhook_receiver run --port 8040
"""

import os

from flask import Flask, request
from standardwebhooks import Webhook, WebhookVerificationError

MESSAGES = {
    "invited": "You are invited to a game.",
    "your_turn": "It is your turn.",
    "game_ended": "Your game is over.",
    "rematch_offered": "Play again?",
}

app = Flask(__name__)
webhook = Webhook(os.environ["THIRTY_ONE_WEBHOOK_SECRET"])
handled: set[str] = set()  # in production, a table with the webhook's id as its key


@app.post("/thirty-one")
def receive() -> tuple[str, int]:
    try:
        body = webhook.verify(request.get_data(), dict(request.headers))
    except (WebhookVerificationError, ValueError):
        return "The signature is wrong.", 401
    webhook_id, data = request.headers["webhook-id"], body["data"]
    if webhook_id not in handled and body["type"] in MESSAGES:
        # A guest has no subject, so keep devices by account id: your app gets that from GET /v1/me.
        push(data["account_id"], MESSAGES[body["type"]], data["game_id"])
        handled.add(webhook_id)
    return "", 204


def push(account_id: str, text: str, game_id: str) -> None:
    print(f"To {account_id}: {text} (game {game_id})", flush=True)

"""The receiver accepted a webhook for each notification and each game, always under one `webhook-id`."""

from collections import defaultdict

from tests.faults.players import Wrong


def audit_webhooks(attempts, games, guests):
    """After `audit_notifications`, which shows that the guests heard what they should."""
    due = {
        (each["kind"], each["id"]): each | {"account_id": guest.id}
        for guest in guests
        for each in guest.heard
    }
    due |= {("game_result", played.id): _result(played) for played in games}
    sent = defaultdict(list)
    for attempt in attempts:
        type, data = attempt.body["type"], attempt.body["data"]
        sent[type, data["game_id" if type == "game_result" else "id"]].append(attempt)
    for key in due.keys() | sent.keys():
        if not any(map(_was_accepted, sent[key])):
            raise Wrong(f"the webhook {key} was never delivered")
        if len({attempt.id for attempt in sent[key]}) > 1:
            raise Wrong(f"the webhook {key} came with more than one webhook-id")
        for attempt in sent[key]:
            if attempt.body["data"] != due.get(key):
                raise Wrong(f"a webhook said {attempt.body['data']} in place of {due.get(key)}")
    if len({attempt.id for attempt in attempts}) != len(due):
        raise Wrong("two webhooks had the same webhook-id, so a receiver would drop one")
    accepted = sum(map(_was_accepted, attempts))
    return {
        "webhooks, each delivered": len(due),
        "deliveries that were repeats": accepted - len(due),
        "attempts that hung or got a 500": len(attempts) - accepted,
    }


def _was_accepted(attempt):
    return attempt.status == 204


def _result(played):
    game = played.watcher.view()
    seats = [{"seat": number, "player": seat["player"]} for number, seat in enumerate(game["seats"])]
    for number, account_id in played.accounts.items():
        seats[number]["account_id"] = account_id
    return {"game_id": played.id, "seats": seats} | {
        name: game[name] for name in ("variant", "end_reason", "standings")
    }

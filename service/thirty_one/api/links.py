"""OpenAPI links, which tell tools where an answer leads. The fuzz test follows them to reach real games."""

from typing import Any

_OPERATIONS_ON_A_GAME = (
    "getGame",
    "getGameText",
    "makeMove",
    "getEvents",
    "getHint",
    "startGame",
    "leaveGame",
    "rematch",
    "getRecord",
    "getReview",
    "makeMoveInText",
    "kickPlayer",
    "adminAbandonGame",
    "adminEraseNames",
)


def links_from_a_new_seat() -> dict[str, Any]:
    links: dict[str, Any] = {
        name: {"operationId": name, "parameters": {"id": "$response.body#/game/id"}}
        for name in _OPERATIONS_ON_A_GAME
    }
    links["makeMove"]["requestBody"] = "$response.body#/game/legal_moves/0"
    links["getInvite"] = {"operationId": "getInvite", "parameters": {"invite": "$response.body#/invite"}}
    return links


def links_from_an_account() -> dict[str, Any]:
    return {
        name: {"operationId": name, "parameters": {"account_id": "$response.body#/account/id"}}
        for name in ("getAccount", "adminGetAccount", "adminChangeAccount", "adminEraseAccount")
    }

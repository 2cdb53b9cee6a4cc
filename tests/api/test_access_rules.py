"""Every route declares who may call it, and the declaration is what lets callers in or keeps them out."""

import re
from uuid import uuid4

import pytest
from flask.views import MethodView

from tests.support.client import Player
from tests.support.spec import OPERATIONS
from thirty_one.api.app import create_routes

ON_A_GAME = [route for route in OPERATIONS if "/v1/games/{id}" in route]


def routes_without_a_rule(app):
    found = []
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            handler = getattr(view.view_class, method.lower()) if hasattr(view, "view_class") else view
            if not hasattr(handler, "access_rule"):
                found.append(f"{method} {rule.rule}")
    return found


def test_every_route_declares_who_may_call_it():
    assert routes_without_a_rule(create_routes()) == [], "add @requires(...)"


def test_a_route_that_declares_nothing_is_found():
    class Forgotten(MethodView):
        def delete(self): ...

    app = create_routes()
    app.add_url_rule("/v1/forgotten", view_func=Forgotten.as_view("forgotten"))
    app.add_url_rule("/v1/plain", "plain", lambda: "")
    assert routes_without_a_rule(app) == ["DELETE /v1/forgotten", "GET /v1/plain"]


@pytest.mark.parametrize("route", ON_A_GAME)
def test_each_route_on_a_game_lets_in_just_those_whom_its_documentation_names(server, route):
    method, path = route.split()
    host = server.create(opponents=["human", "human"])
    former = server.join(host.invite)
    former.post("/leave")

    def code(player):
        # The unknown parameter is refused after authentication, so the request has no effect.
        target = re.sub(r"{\w+}", str(uuid4()), path.replace("{id}", player.id))
        return server.ask(method, f"{target}?unknown=1", None, player.headers).problem[1]

    let_in, spectators_too = "invalid_request", {} in OPERATIONS[route]["security"]
    assert code(host) == let_in
    assert code(host.spectator) == (let_in if spectators_too else "bad_token")
    assert code(former) == (let_in if path.endswith("/leave") else "bad_token")
    assert code(Player(server, host.id, server.create().token)) == "bad_token"
    assert code(Player(server, str(uuid4()), host.token)) == "not_found"

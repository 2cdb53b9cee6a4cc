"""The variants' other names and their house rules, over HTTP."""

import pytest

from tests.support.postgres import sql

OTHER_NAMES = {
    "classic": [],
    "scat": ["blitz", "cadillac", "ride_the_bus"],
    "schwimmen": ["schnauz", "knack", "hosn_obi"],
}


def stored(server, game_id):
    rows = sql(server.database_url, "SELECT body FROM events WHERE game_id = %s ORDER BY version", game_id)
    return [body for (body,) in rows]


def test_the_variants_list_their_other_names_and_the_bots(server):
    listed = server.get("/v1/variants").ok
    assert {variant["name"]: variant["aliases"] for variant in listed["variants"]} == OTHER_NAMES
    assert listed["bots"] == ["random", "basic", "advanced"]


@pytest.mark.parametrize(
    ("typed", "name"), [("BLITZ", "scat"), ("Ride the Bus", "scat"), ("hosn-obi", "schwimmen")]
)
def test_another_name_is_read_by_every_route_and_never_answered_or_stored(server, typed, name):
    host = server.create(variant=typed, opponents=["human"], listed=True)
    assert host.view()["variant"] == host.events()[0]["variant"] == name
    assert stored(server, host.id)[0]["variant"] == name
    query = f"variant={typed.replace(' ', '+')}"
    games = server.get(f"/v1/games?{query}").ok["games"]
    assert host.id in [game["id"] for game in games] and {game["variant"] for game in games} == {name}
    assert server.get(f"/v1/score?cards=AS,AH,AD&{query}").ok["score"] == (11 if name == "scat" else 32)
    host.post("/leave")

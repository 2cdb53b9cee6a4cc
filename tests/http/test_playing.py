from tests.support.client import play_out


def test_an_empty_post_deals_a_classic_game_that_can_be_played_to_31_points(server):
    created = server.post("/v1/games")
    player = server.seated(created.ok)
    assert (created.status, created.headers["Location"]) == (201, f"/v1/games/{player.id}")
    assert [seat["player"] for seat in player.view()["seats"]] == ["human", "basic"]

    game = play_out([player])

    assert game["status"] == "finished"
    assert game["seats"][game["winner"]]["points"] == 31

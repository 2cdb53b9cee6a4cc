from random import Random

from tests.support.server import Server


def test_paging_while_games_come_and_go_repeats_and_skips_none_that_stayed(database):
    chance = Random(0)
    with Server(database) as server:

        def listed():
            server.create(opponents=["human"])
            return server.create(opponents=["human"], listed=True, variant=chance.choice(("classic", "scat")))

        stayed = [listed() for _ in range(40)]
        ever, seen, page = list(stayed), [], {"next": ""}
        while "next" in page:
            page = server.get(f"/v1/games?limit=3&cursor={page['next']}").ok
            seen += page["games"]
            ever.append(listed())
            gone = stayed.pop(chance.randrange(len(stayed)))
            server.join(gone.invite) if chance.random() < 0.5 else gone.post("/leave")

        ids = [game["id"] for game in seen]
        assert len(ids) == len(set(ids)) and set(ids) <= {player.id for player in ever}
        assert [each for each in ids if each in {p.id for p in stayed}] == [p.id for p in reversed(stayed)]
        newest = server.get("/v1/games").ok["games"][0]
        assert newest == {**ever[-1].spectator.view(), "invite": ever[-1].invite, "turn_seconds": 60}
        assert {game["variant"] for game in server.get("/v1/games?variant=Scat").ok["games"]} == {"scat"}

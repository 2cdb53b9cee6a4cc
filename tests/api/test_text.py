"""Playing in a terminal."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.table import STACKED, deck
from tests.support.waiting import eventually


def two_called_sam(server, **settings):
    host = server.create(name="Sam", opponents=["human"], deal=STACKED, **settings)
    return host, server.join(host.invite, name="Sam")


def test_a_move_is_answered_with_what_happened_and_then_the_table(server):
    north, south = two_called_sam(server, rules={"points_to_win": 1})
    drew = north.post("/text", b"kind=draw_stock")
    assert drew.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert drew.text.startswith("You drew 4D from the stock.\n\nThirty-One")
    assert "  -d kind=discard -d card=2C\n" in drew.text
    knock = b"kind=discard&card=2c&knock=true&version=5"
    assert north.post("/text", knock).text.startswith("You discarded 2C.\nYou knocked.\n")
    assert north.post("/text", knock).text.startswith("You discarded 2C.")  # resent, and applied once
    assert north.post("/text", b"kind=pass").problem == (409, "not_your_turn")

    assert south.post("/text", b"kind=pass").text.splitlines()[:4] == [
        "You passed.",
        "Round 1 ended: knock",
        "  KH 5D 4D    = 19   +1  Sam (seat 0)",
        "  QS 6H 3C    = 19       Sam (seat 1)",
    ]
    assert "Sam (seat 0) has won." in south.get("/text").text


def test_a_player_waits_for_their_turn_and_a_spectator_for_the_next_event(server, replica):
    north, south = two_called_sam(server)
    assert "Your moves:" in north.get("/text?wait=50").text
    eventually(lambda: replica.metric("thirty_one_waiters") == 0)
    with ThreadPoolExecutor() as threads:
        player, spectator = (
            threads.submit(each.through(replica).get, "/text?wait=50") for each in (south, south.spectator)
        )
        eventually(lambda: replica.metric("thirty_one_waiters") == 2)
        north.move("draw_stock").ok
        assert spectator.result().text.startswith("Sam (seat 0) drew a card from the stock.\n\n")
        assert not player.done()
        north.move("discard", card="2C").ok
    told = player.result().text
    assert told.startswith("Sam (seat 0) drew a card from the stock.\nSam (seat 0) discarded 2C.\n")
    assert "Your moves:" in told and "4D" not in told
    assert "Your moves:" not in north.get("/text?wait=1").text
    assert north.get("/text?wait=1&at=4").problem == (422, "invalid_request")


def test_a_round_is_credited_to_whoever_played_it(server):
    decks = [deck("KH QD 9C", "QS 6H 3C", then="8H 4D"), deck("2S 3H 4C", "2H 3D 5C", then="2D")]
    host = server.create(name="North", opponents=["human"], deal={"decks": decks})
    guest = server.join(host.invite, name="South")
    host.move("knock").ok
    guest.move("pass").ok
    host.post("/leave")

    shown = guest.get("/text").text

    assert "+1  North (seat 0)" in shown and "Basic bot (dealer, in place of North)" in shown

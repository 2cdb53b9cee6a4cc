from random import Random

import pytest

from tests.support.accounts import guest, table_of
from tests.support.table import STACKED


def take_a_turn(player):
    player.move("discard", card=player.move("draw_stock").ok["game"]["you"]["drawn"]).ok


@pytest.mark.parametrize("seed", range(3))
def test_following_next_skips_no_game_however_the_turns_pass_between_pages(server, seed):
    me, other, chance = guest(server), guest(server), Random(seed)
    tables = [table_of(me, other, deal=STACKED) for _ in range(7)]

    def pass_some_turns():
        for table in chance.sample(tables, 3):
            take_a_turn(table[table[0].view()["round"]["turn"]])

    pass_some_turns()
    listed = [(not game["legal_moves"], game["id"]) for game in me.games()]
    assert [each[0] for each in listed] == [False] * 4 + [True] * 3

    def follow(between_pages):
        ids, cursor = [], ""
        while cursor is not None:
            page = me.get(f"/v1/me/games?limit=2&cursor={cursor}").ok
            ids, cursor = ids + [game["id"] for game in page["games"]], page.get("next")
            between_pages()
        return ids

    assert follow(lambda: None) == [id for _, id in listed]
    assert set(follow(pass_some_turns)) == {id for _, id in listed}

import json
import subprocess

import pytest

from tests.support.client import play_out
from tests.support.server import ROOT


def check_decks(record, folder, encoding="utf-8"):
    (folder / "record.json").write_text(json.dumps(record, ensure_ascii=False), encoding)
    command = ["node", ROOT / "examples/check-decks.mjs", folder / "record.json"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("variant", "deal", "encoding"),
    [
        ("classic", None, "utf-8"),
        ("scat", {"seed": "süd"}, "utf-8-sig"),
        ("schwimmen", None, "utf-16"),
        ("schwimmen", {"decks": [["7S", "AH"], [], ["8D"]]}, "utf-8"),
    ],
)
def test_the_node_script_derives_every_deck_and_finds_a_changed_one(
    server, tmp_path, variant, deal, encoding
):
    rules = {"points_to_win": 3} if variant == "classic" else {}
    host = server.create(variant=variant, rules=rules, deal=deal, opponents=["human"] * 2, entropy="🂡 host")
    server.join(host.invite, entropy="of one who left").post("/leave")
    play_out([host, server.join(host.invite), server.join(host.invite, entropy="last")])
    record = host.get("/record").ok
    deals = [event for event in record["events"] if event["kind"] == "dealt"]
    assert check_decks(record, tmp_path, encoding).stdout == f"All {len(deals)} decks follow from the seed.\n"

    deck = deals[-1]["deck"]
    deck[-2:] = deck[-1], deck[-2]
    failed = check_decks(record, tmp_path)
    assert failed.returncode == 1 and failed.stderr.startswith(f"Event {deals[-1]['version']}:")


def test_the_node_script_derives_every_new_stock_and_finds_a_changed_one(server, tmp_path):
    rules = {"points_to_win": 2, "empty_stock": "reshuffle"}
    host = server.create(opponents=["random"] * 15, rules=rules, entropy="host", deal={"seed": "stocks"})
    play_out([host])
    record = host.get("/record").ok
    deals, stocks = (
        [each for each in record["events"] if each["kind"] == kind] for kind in ("dealt", "restocked")
    )
    passed = check_decks(record, tmp_path)
    assert passed.stdout == f"All {len(deals)} decks and {len(stocks)} new stocks follow from the seed.\n"

    stocks[-1]["cards"].reverse()
    failed = check_decks(record, tmp_path)
    assert failed.returncode == 1 and failed.stderr.startswith(f"Event {stocks[-1]['version']}:")

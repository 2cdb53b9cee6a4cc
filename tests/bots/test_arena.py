import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from thirty_one.bots.arena.match import Match
from thirty_one.bots.arena.rates import rate_of
from thirty_one.cli.arena import arena
from thirty_one.engine.variants import VARIANTS

ROOT = Path(__file__).parents[2]
FAULTY = """
import os
from thirty_one.bots import Move, strength

def raises(view, events, chance): return 1 / 0
def exits(view, events, chance): raise SystemExit(0)
def crashes(view, events, chance): os._exit(3)
def cheats(view, events, chance): return Move("discard", "AS")
def forgets(view, events, chance): pass
def miscounts(view, events, chance): strength(view, ["AS"])
def chatters(view, events, chance): print("hmm"); return view.legal_moves[-1]
def peeks(view, events, chance):
    draws = [e for e in events if e.source == "stock"]
    assert all((e.card is None) == (e.seat != view.you.seat) for e in draws)
    assert events[-1].version == view.version
    return view.legal_moves[0]
"""


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """A directory outside the checkout, with some bots in it."""
    shutil.copy(ROOT / "examples/my_bot.py", tmp_path)
    (tmp_path / "faulty.py").write_text(FAULTY)
    (tmp_path / "broken.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for module in ("my_bot", "faulty"):
        sys.modules.pop(module, None)


def run(words):
    return CliRunner().invoke(arena, ["--cores", "1", *words.split()], catch_exceptions=False)


def test_the_example_bot_plays_from_outside_the_checkout_with_the_same_results_on_any_cores(elsewhere):
    words = "my_bot:my_bot random --rule points_to_win=5 --games 20 --json"
    program = Path(sys.executable).with_name("thirty-one")
    done = subprocess.run([program, "arena", *words.split(), "--cores", "2"], capture_output=True, text=True)
    assert done.stdout == run(words).stdout, done.stderr
    report = json.loads(done.stdout)
    assert report["games"] == 20 and report["bots"][0]["games_won"]["low"] > 0.5


def test_the_docs_show_the_example_bot_as_it_is():
    example = (ROOT / "examples/my_bot.py").read_text()
    assert example[example.index("from thirty_one") :] in (ROOT / "docs/bots.md").read_text()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_example_bot_beats_random_in_every_variant(elsewhere, variant):
    report = json.loads(run(f"my_bot:my_bot random --variant {variant} --rounds 150 --json").stdout)
    assert report["rounds"] >= 150 and report["bots"][0]["good_rounds"]["rate"] > 0.6


def test_every_deal_is_played_from_every_seat_so_equal_bots_come_out_level():
    report = Match(("basic",) * 3, "schwimmen").run(7, "games", cores=1)
    assert report.games == 9 and {each.games_won.rate for each in report.bots} == {0.3333}


def test_the_table_has_a_row_for_each_bot_and_the_seed_changes_it():
    table = run("basic random --variant scat --games 10").stdout
    assert [line.split()[0] for line in table.splitlines()[2:]] == ["bot", "basic", "random"]
    assert table != run("basic random --variant scat --games 10 --seed other").stdout


def test_input_as_people_type_it_gives_the_same_match(elsewhere):
    clean = run("my_bot:my_bot basic --rule scoring=same_suit --rule points_to_win=2 --games 2")
    typed = run("./my_bot.py:my_bot Basic --rule Scoring=Same-Suit --rule points-to-win=2 --games 2")
    assert typed.stdout == clean.stdout != ""


def test_a_bot_may_be_named_by_its_files_whole_path(elsewhere, monkeypatch):
    monkeypatch.chdir("/")
    assert run(f"{elsewhere}/my_bot.py:my_bot basic --rounds 1").exit_code == 0


def test_a_bot_is_shown_its_own_draws_only_and_its_prints_stay_out_of_the_report(elsewhere):
    result = run("faulty:peeks faulty:chatters --rule points_to_win=2 --games 2 --json")
    assert json.loads(result.stdout)["games"] == 2 and "hmm" in result.stderr


@pytest.mark.parametrize(
    ("words", "messages"),
    [
        ("basic faulty:raises", ["faulty:raises raised ZeroDivisionError", 'faulty.py", line 5', "It held"]),
        ("basic faulty:raises --cores 2", ["faulty:raises raised ZeroDivisionError", 'faulty.py", line 5']),
        ("basic faulty:exits", ["faulty:exits raised SystemExit"]),
        ("basic faulty:crashes --cores 2", ["A process died"]),
        (
            "basic faulty:cheats",
            ["made an illegal move", "Draw a card before", "legal moves were: draw_stock"],
        ),
        ("basic faulty:forgets", ["returned None, which is not a Move"]),
        ("basic faulty:miscounts", ["A hand is three cards"]),
        ("basic faulty:absent", ["faulty has no function 'absent'"]),
        ("basic absent:bot", ["There is no module 'absent'"]),
        ("basic broken:bot", ["Importing broken raised ModuleNotFoundError", "no_such_library"]),
        ("basic expert", ["There is no bot 'expert'. Choose random, basic, advanced"]),
        ("basic", ["classic takes 2 to 16 bots, not 1"]),
        ("basic basic --rule lives=2", ["classic has no such house rule"]),
        ("basic basic --rule lives", ["is not NAME=VALUE"]),
        ("basic basic --games 2 --rounds 2", ["not both"]),
    ],
)
def test_a_fault_gets_a_message_that_names_its_cause(elsewhere, words, messages):
    result = run(words)
    assert result.exit_code != 0 and result.stdout == ""
    assert all(message in result.stderr for message in messages), result.stderr


def test_the_public_names_come_without_numpy():
    code = "import sys; from thirty_one.bots import *; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("deals", [5, 30])
def test_intervals_hold_the_true_rate_95_times_in_100_though_a_deals_rounds_go_together(deals):
    chance, held = Random(deals), 0
    for _ in range(1000):
        lucks = [chance.uniform(0.3, 0.9) for _ in range(deals)]
        rate = rate_of([(sum(chance.random() < luck for _ in range(30)), 30) for luck in lucks])
        held += rate.low <= 0.6 <= rate.high
    assert 925 <= held <= 975


def test_a_few_deals_that_all_went_one_way_prove_little():
    assert rate_of([(2, 2)]).low == 0 < rate_of([(2, 2)] * 3).low < 0.5 < rate_of([(2, 2)] * 30).low < 0.9


@pytest.mark.parametrize(("typed", "name"), [("Ride-the-Bus", "scat"), ("KNACK", "schwimmen")])
def test_a_variant_may_be_given_by_another_name(typed, name):
    assert json.loads(run(f"basic random --variant {typed} --rounds 1 --json").stdout)["variant"] == name


def test_an_unknown_variant_is_refused_with_the_known_ones():
    refused = run("basic random --variant whist")
    assert refused.exit_code == 2 and "classic, scat, schwimmen, blitz" in refused.output

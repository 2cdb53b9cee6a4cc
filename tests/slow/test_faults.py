import pytest

from tests.faults.players import Wrong
from tests.faults.storm import (
    FAULTS,
    crash_postgres,
    freeze_postgres,
    kill_a_server,
    lose_the_standby_then_fail_over,
    storm,
)
from tests.support.patched import patched


def test_no_answered_move_is_lost_or_doubled():
    counts = storm(FAULTS * 2, "short")
    assert (
        counts["moves answered"] > 1000 and counts["requests resent"] > 50 and counts["games verified"] > 20
    )


def test_it_fails_when_a_commit_is_answered_before_it_is_written():
    with pytest.raises(Wrong):
        storm(
            [crash_postgres] * 5,
            "commit",
            postgres_settings=("synchronous_commit=off", "wal_writer_delay=2s"),
        )


def test_it_fails_when_a_resent_move_is_not_recognised():
    broken = patched("features.games.moving", _answer_again="lambda *arguments: None")
    with pytest.raises(Wrong, match="stale_version"):
        storm([kill_a_server, freeze_postgres] * 10, "retry", command=broken)


def test_it_fails_when_a_resent_move_is_confirmed_before_the_standby_has_it():
    broken = patched(
        "features.games.writing", lock_game="lambda id, real=lock_game: real(id)._replace(sql='SELECT %s')"
    )
    with pytest.raises(Wrong):
        storm([lose_the_standby_then_fail_over] * 3, "standby", command=broken)

from tests.support.oversized import cap, oversized, refusal_of
from tests.support.server import Server


def test_under_a_cap_on_memory_and_time_input_past_each_limit_is_refused(database):
    with Server(database) as server:
        workers = server.workers()
        cap(server)
        for limit, (request, code) in oversized().items():
            assert refusal_of(server, request) == code, limit
        assert server.create().view()["status"] == "playing"
        assert server.workers() == workers and '"error"' not in server.log

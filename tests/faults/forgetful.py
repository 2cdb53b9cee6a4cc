"""`thirty-one`, broken on purpose: it no longer knows a move that it has already applied."""

from thirty_one.cli.main import main
from thirty_one.server.master import Master

load = Master.load


def load_and_break(master):
    app = load(master)
    from thirty_one.features.games import moving

    assert moving._answer_again
    moving._answer_again = lambda *arguments: None
    return app


Master.load = load_and_break
main()

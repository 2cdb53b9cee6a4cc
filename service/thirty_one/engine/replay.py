"""Any game, rebuilt from its log."""

from thirty_one.engine.clock import stamp
from thirty_one.engine.events import Created, Entry
from thirty_one.engine.evolve import begin, evolve
from thirty_one.engine.state import Game


def replay(game_id: str, game: Game | None, entry: Entry) -> Game:
    """The game after one more entry; before its first there is none."""
    if game is None:
        assert isinstance(entry.event, Created)
        return stamp(begin(game_id, entry.event), entry.at)
    return stamp(evolve(game, entry.event), entry.at)

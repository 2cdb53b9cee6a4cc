"""Makes a server deal the same cards in every secretly dealt game, and other fixed ones in every rematch.

`Server` puts this folder on PYTHONPATH, and Python imports a `sitecustomize` as it starts. So this works
with any command, and the product needs no switch for it. Each module is changed when the server imports it,
since importing it here would come before gevent's patching.
"""

import re
import sys
from importlib.machinery import PathFinder
from random import Random

# In any variant, these deal nobody 31 in the first round, nor in the first ten at two to six seats.
SEED = f"{8027:064x}"
REMATCH_SEED = f"{27029:064x}"


class _SameEachTime:
    """A generator that starts again for each call, so that no game depends on the games before it."""

    def __getattr__(self, method):
        return getattr(Random(0), method)


def _without_browser_entropy(event_class):
    """The browser table adds 16 random bytes to the shuffle. Entropy that a test chooses is kept."""
    from msgspec.structs import replace

    def make(*arguments, **keywords):
        event = event_class(*arguments, **keywords)
        return replace(event, entropy=None) if re.fullmatch("[0-9a-f]{32}", event.entropy or "") else event

    return make


# By module: a name in it, and a function from that name's value to its replacement.
_REPLACEMENTS = {
    "thirty_one.features.games.seeds": ("new_seed", lambda _: lambda: SEED),
    "thirty_one.features.games.rematches": ("new_seed", lambda _: lambda: REMATCH_SEED),
    "thirty_one.features.games.matched_games": ("_chance", lambda _: _SameEachTime()),
    "thirty_one.engine.setup": ("Created", _without_browser_entropy),
    "thirty_one.engine.seating": ("Joined", _without_browser_entropy),
}


class _Finder:
    def find_spec(self, module_name, path, target=None):
        if module_name not in _REPLACEMENTS:
            return None
        spec = PathFinder.find_spec(module_name, path)
        (name, replacement), execute = _REPLACEMENTS[module_name], spec.loader.exec_module

        def execute_and_replace(module):
            execute(module)
            setattr(module, name, replacement(getattr(module, name)))

        spec.loader.exec_module = execute_and_replace
        return spec


if __name__ == "sitecustomize":  # and not when a test imports the seeds
    sys.meta_path.insert(0, _Finder())

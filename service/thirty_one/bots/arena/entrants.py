"""Finding a bot by name, and saying clearly what it did wrong."""

import importlib
import sys
import traceback
from pathlib import Path

from thirty_one.bots.levels import LEVELS
from thirty_one.bots.seat import Bot
from thirty_one.engine.words import Player


class ArenaError(Exception):
    """Shown to the user as its message alone, with no traceback."""


def tidy(typed: str) -> str:
    """A level in any letter case, or `module:name` with the module as a name or as a file's path."""
    module, colon, name = (part.strip() for part in typed.partition(":"))
    if not colon:
        return module.lower()
    return f"{module.removesuffix('.py').removeprefix('./')}:{name}"


def find(entrant: str) -> Bot:
    if entrant in LEVELS:
        return LEVELS[Player(entrant)]
    path, _, name = entrant.partition(":")
    folder, _, module_name = path.rpartition("/")
    if not module_name or not name or module_name.startswith("."):
        raise ArenaError(
            f"There is no bot {entrant!r}. Choose {', '.join(LEVELS)},"
            " or module:name for one of your own in the current directory."
        )
    if (here := str(Path(folder).absolute())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            raise ArenaError(f"There is no module {module_name!r} in {here} or on Python's path.") from None
        raise ArenaError(f"Importing {module_name} raised {described(error)}") from None
    bot: Bot | None = getattr(module, name, None)
    if not callable(bot):
        raise ArenaError(f"{module_name} has no function {name!r}.")
    return bot


def described(error: BaseException) -> str:
    """The error, and the calls that led to it without the arena's own."""
    ours = (str(Path(__file__).parents[1]), str(Path(importlib.__file__).parent), "<frozen")
    calls = [call for call in traceback.extract_tb(error.__traceback__) if not call.filename.startswith(ours)]
    return "".join([f"{type(error).__name__}: {error}\n", *traceback.format_list(calls)]).rstrip()

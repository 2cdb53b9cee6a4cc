"""`thirty-one` with some of its names replaced in each worker: to shorten a limit, or to break it."""

import sys
from importlib import import_module
from typing import Any

from thirty_one.cli.main import main


def patched(module: str, **expressions: str) -> tuple[str, ...]:
    """The command in which each of these names in `thirty_one.MODULE` has the value of its expression."""
    return sys.executable, "-P", __file__, module, repr(expressions)


if __name__ == "__main__":
    from thirty_one.server.master import Master

    module, expressions, load = sys.argv.pop(1), eval(sys.argv.pop(1)), Master.load

    def load_and_patch(master: Master) -> Any:
        app, names = load(master), vars(import_module(f"thirty_one.{module}"))
        for name, expression in expressions.items():
            assert name in names, name
            names[name] = eval(expression, names)
        return app

    Master.load = load_and_patch  # type: ignore[method-assign,assignment]
    main()

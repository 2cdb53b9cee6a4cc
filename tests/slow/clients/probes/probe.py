"""Calls every operation of the generated client. test_generated.py describes the arguments."""

import inspect
import pkgutil
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, get_args, get_type_hints

from thirty_one_client import Client, api, models
from thirty_one_client.types import Unset

server, mode = sys.argv[1:]


def arguments_for(function: Callable[..., Any]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    types = get_type_hints(function, localns={**vars(models), "Unset": Unset})
    for name, parameter in inspect.signature(function).parameters.items():
        kind = (get_args(types[name]) or [types[name]])[0]
        required = parameter.default is parameter.empty
        if name == "client":
            given[name] = Client(server)
        elif kind is str and required:
            given[name] = "x"
        elif isinstance(kind, str) and required:  # the first word of a Literal
            given[name] = kind
        elif kind in (bool, int, float) and (required or mode == "zeros"):
            given[name] = kind()
        elif hasattr(kind, "to_dict") and (required or mode != "nothing"):
            given[name] = kind(**arguments_for(kind))
    return given


for module in pkgutil.walk_packages(api.__path__, f"{api.__name__}."):
    if not module.ispkg:
        operation = import_module(module.name).sync_detailed
        operation(**arguments_for(operation))

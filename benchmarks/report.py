"""Measuring, and printing each figure beside its target."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from time import perf_counter

import click

Line = tuple[str, bool | None]  # what was measured, and whether it meets its target, if it has one
_MARKS = {True: "ok", False: "MISSED", None: ""}


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[min(len(values) * percent // 100, len(values) - 1)]


def command_for(parts: Mapping[str, Callable[[], Iterator[Line]]]) -> click.Command:
    @click.command()
    @click.argument("chosen", nargs=-1, type=click.Choice(list(parts)))
    def measure(chosen: tuple[str, ...]) -> None:
        """Measure the given parts, or all of them. Fails if a target is missed."""
        missed = 0
        for part in chosen or parts:
            click.echo(part)
            for text, met in parts[part]():
                click.echo(f"  {_MARKS[met]:7}{text}")
                missed += met is False
        sys.exit(f"{missed} missed." if missed else 0)

    return measure

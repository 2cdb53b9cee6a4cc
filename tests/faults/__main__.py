from statistics import quantiles

import click

from tests.faults.latency import TABLES, move_seconds
from tests.faults.players import Wrong
from tests.faults.storm import FAULTS, storm


@click.command()
@click.option("--each", type=click.IntRange(1, 200), default=10, help="How often each fault comes.")
@click.option("--moves", type=click.IntRange(1, 2_000_000), default=200_000, help="Play at least this many.")
@click.option("--seed", default="long")
def main(each, moves, seed):
    """The long fault test."""
    try:
        counts = storm(FAULTS * each, seed, moves_between=moves // (len(FAULTS) * each) + 1)
        for what, count in counts.items():
            click.echo(f"{count:8,}  {what}")
        click.echo("Every answered move is in the log exactly once, and every other audit has passed.\n")
        by_state = move_seconds(max(100, moves // 400))
    except Wrong as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Moves between accounts at {TABLES} tables, in milliseconds, while the receiver:")
    click.echo(f"{'':20}{'moves':>8}{'median':>8}{'95%':>8}{'99%':>8}")
    for state, seconds in by_state.items():
        cuts = quantiles(seconds, n=100)
        click.echo(
            f"{state:20}{len(seconds):8,}" + "".join(f"{cuts[n - 1] * 1000:8.1f}" for n in (50, 95, 99))
        )


main()

import click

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
    except Wrong as error:
        raise click.ClickException(str(error)) from None
    for what, count in counts.items():
        click.echo(f"{count:8,}  {what}")
    click.echo("Every answered move is in the log exactly once.")


main()

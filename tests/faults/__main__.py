import click

from tests.faults.players import Wrong
from tests.faults.storm import FAULTS, storm


@click.command()
@click.option("--each", type=click.IntRange(1, 200), default=20, help="How often each fault comes.")
@click.option("--seed", default="long")
def main(each, seed):
    """The long fault test."""
    try:
        counts = storm(FAULTS * each, seed)
    except Wrong as error:
        raise click.ClickException(str(error)) from None
    for what, count in counts.items():
        click.echo(f"{count:8,}  {what}")
    click.echo("Every answered move is in the log exactly once.")


main()

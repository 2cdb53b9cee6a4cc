"""`thirty-one verify`."""

import os
import re
from typing import BinaryIO

import click

from thirty_one.engine import verify as checker
from thirty_one.engine.record import MOST_BYTES, Inconsistent, NotARecord, check_size, read_record
from thirty_one.printable import printable


def read_commitment(typed: str) -> str:
    commitment = "".join(typed.split()).strip("\"'").lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]{64}", commitment):
        raise ValueError("a commitment is 64 hex digits: the `fairness.commitment` of the game's view.")
    return commitment


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--commitment", type=read_commitment, metavar="HEX", help="The one you saw as the game began.")
def verify(file: str, commitment: str | None) -> None:
    """Check a game's record, with no server. FILE may be - for standard input."""
    try:
        with click.open_file(file, "rb") as saved:
            record = read_record(_bounded(saved))  # type: ignore[arg-type]
        game, reason, entropy = checker.verify(record, commitment)
    except OSError as error:
        raise click.ClickException(_safe(f"Cannot read {file}: {error.strerror}.")) from None
    except NotARecord as error:
        raise click.ClickException(_safe(f"{file} is not a Thirty-One record: {error}.")) from None
    except Inconsistent as error:
        raise click.ClickException(_safe(str(error))) from None
    winner = (
        f"none ({reason})" if game.winner is None else f"seat {game.winner}, {game.seats[game.winner].name}"
    )
    lines = [
        f"Verified: all {game.version} events of {game.variant} game {game.id} are consistent.",
        f"Winner:     {winner}",
        f"Commitment: {game.commitment} ({'as you gave it' if commitment else 'compare it with yours'})",
        *(f"Entropy:    seat {seat}: {'none' if given is None else repr(given)}" for seat, given in entropy),
    ]
    if game.dealing != "secret":
        lines.append(f"Warning:    the deal was {game.dealing}, so the host could know the cards.")
    click.echo("\n".join(map(_safe, lines)))


def _bounded(saved: BinaryIO) -> bytes:
    check_size(os.fstat(saved.fileno()).st_size)
    return saved.read(MOST_BYTES + 1)


def _safe(line: str) -> str:
    """A record is a stranger's text: it must not steer the terminal, or fill it."""
    return printable(line[:2200])

"""`thirty-one arena`: bots against each other."""

import json
from typing import TYPE_CHECKING, Any

import click

from thirty_one.engine.variants import ALIASES, VARIANTS

if TYPE_CHECKING:
    from thirty_one.bots.arena.match import Report

GAMES = 100


def _variant(context: click.Context, option: click.Parameter, typed: str) -> str:
    word = "_".join(typed.lower().replace("-", " ").split())
    if word not in (*VARIANTS, *ALIASES):
        raise click.BadParameter(f"{typed!r} is not one of {', '.join((*VARIANTS, *ALIASES))}.")
    return ALIASES.get(word, word)


def _house_rules(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> dict[str, Any]:
    rules = {}
    for each in typed:
        rule, _, value = (part.strip() for part in each.lower().partition("="))
        if not rule or not value:
            raise click.BadParameter(f"{each!r} is not NAME=VALUE, like scoring=same_suit.")
        try:
            rules[rule.replace("-", "_")] = json.loads(value)
        except ValueError:
            rules[rule.replace("-", "_")] = value.replace("-", "_")
    return rules


@click.command()
@click.argument("bots", nargs=-1, required=True)
@click.option(
    "--variant",
    metavar=f"[{'|'.join(VARIANTS)}]",
    callback=_variant,
    default="classic",
    show_default=True,
    help=f"Their other names are read too: {', '.join(ALIASES)}.",
)
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_house_rules,
    help="A house rule, like scoring=same_suit. May be repeated.",
)
@click.option("--games", type=click.IntRange(1), help=f"Play at least this many games.  [default: {GAMES}]")
@click.option("--rounds", type=click.IntRange(1), help="Instead, play games until this many rounds are done.")
@click.option(
    "--seed", default="0", show_default=True, help="Any text. The same seed gives the same results."
)
@click.option("--cores", type=click.IntRange(1), help="How many to use.  [default: all]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def arena(
    bots: tuple[str, ...],
    variant: str,
    rules: dict[str, Any],
    games: int | None,
    rounds: int | None,
    seed: str,
    cores: int | None,
    as_json: bool,
) -> None:
    """Play bots against each other, each deal from every seat.

    Name a bot for each seat: random, basic, advanced, or module:name for one of your own.
    """
    import msgspec
    from tqdm import tqdm

    from thirty_one.bots.arena.cores import all_cores
    from thirty_one.bots.arena.entrants import ArenaError, tidy
    from thirty_one.bots.arena.match import Match, Unit

    if games and rounds:
        raise click.UsageError("Give --games or --rounds, not both.")
    size = rounds or games or GAMES
    unit: Unit = "rounds" if rounds else "games"
    match = Match(tuple(map(tidy, bots)), variant, rules, seed)
    try:
        with tqdm(total=size, unit=f" {unit}", leave=False, disable=None) as bar:
            report = match.run(size, unit, cores or all_cores(), bar.update)
    except ArenaError as error:
        raise click.ClickException(str(error)) from None
    click.echo(json.dumps(msgspec.to_builtins(report), indent=2) if as_json else _table(report))


def _table(report: "Report") -> str:
    rows = [("bot", "games won", "rounds with no life lost" if report.rules.lives else "share of points")]
    rows += [
        (each.bot, str(each.games_won), str(each.share_of_points or each.good_rounds)) for each in report.bots
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    title = f"{report.variant}: {report.games:,} games, {report.rounds:,} rounds; 95% intervals in brackets"
    return "\n".join([title, "", *lines])

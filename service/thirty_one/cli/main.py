"""`thirty-one`."""

from typing import Any

import click

from thirty_one.cli.arena import arena
from thirty_one.cli.serve import serve
from thirty_one.cli.upkeep import (
    abandon,
    erase_again,
    migrate,
    prune,
    rebuild,
    resend_webhooks,
    retry_messages,
)
from thirty_one.cli.verify import verify
from thirty_one.errors import Refusal, SetupError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, Refusal) as error:
            raise click.ClickException(str(error)) from None


@click.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from thirty_one.api.app import create_routes

    click.echo(create_routes().config["OPENAPI_JSON"].encode(), nl=False)


@click.group(
    cls=_Commands,
    commands=[
        serve,
        migrate,
        openapi,
        verify,
        arena,
        abandon,
        prune,
        rebuild,
        resend_webhooks,
        retry_messages,
        erase_again,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="thirty-one")
def main() -> None:
    """A server for the card game Thirty-One."""

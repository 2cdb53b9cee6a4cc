"""Which Postgres a command uses."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click
from platformdirs import user_data_path

from thirty_one.infra.local_postgres.server import local_postgres
from thirty_one.infra.settings import Settings

DEFAULT_DATA_DIR = user_data_path("thirty-one")

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_DATA_DIR,
    help="Where the games are kept, without DATABASE_URL.",
)


def database_url(settings: Settings, data_dir: Path, share: bool) -> AbstractContextManager[str]:
    if settings.database_url:
        return nullcontext(settings.database_url)
    return local_postgres(data_dir.expanduser(), settings.postgres_path, share)

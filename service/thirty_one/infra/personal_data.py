"""Erasing an account from every feature, and exporting it, as the features' tables declare."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import msgspec

from thirty_one.infra.batches import in_batches
from thirty_one.infra.paging import Listing
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.scheduling import Priority, TimeSlicer
from thirty_one.infra.tables import AccountRows, Exempt, Table


def erasures(runtime: Runtime, account_id: str) -> Iterator[Iterator[object]]:
    """One for each column that holds the id, in the order of the features. Each yields after every step."""
    for table in runtime.tables:
        for rows in table.accounts:
            if isinstance(rows.erase, str):
                assign = f"{rows.column} = NULL" if rows.erase == "set_null" else None
                where = f"{rows.column} = %s::uuid"
                yield in_batches(runtime.database, table.name, table.key, where, (account_id,), assign)
            elif not isinstance(rows.erase, Exempt):
                yield rows.erase(runtime, account_id)


def export(runtime: Runtime, account_id: str) -> Iterator[bytes]:
    """One JSON document, in pieces, so that it takes little memory however large it is."""
    slicer = TimeSlicer(Priority.BULK)

    def as_list(table: Table, rows: AccountRows) -> Iterator[bytes]:
        yield b"["
        for place, item in enumerate(_items(runtime, table, rows, account_id)):
            slicer.yield_if_due()
            yield (b",\n" if place else b"") + msgspec.json.encode(item)
        yield b"]"

    def as_object(tables: Iterable[Table]) -> Iterator[bytes]:
        return _object(
            (rows.export_as or table.name, as_list(table, rows))
            for table in tables
            for rows in table.accounts
            if not isinstance(rows.export, Exempt)
        )

    yield from _object((feature.name, as_object(feature.tables)) for feature in runtime.features)
    yield b"\n"


def exported_row(names: Iterable[str], values: Iterable[object]) -> dict[str, object]:
    """As in every answer, what is absent is left out, and times are in UTC."""
    return {
        name: value.astimezone(UTC) if isinstance(value, datetime) else value
        for name, value in zip(names, values, strict=True)
        if value is not None
    }


def _items(runtime: Runtime, table: Table, rows: AccountRows, account_id: str) -> Iterator[object]:
    if callable(rows.export):
        return rows.export(runtime, account_id)
    names, source = rows.export, f"{table.name} WHERE {rows.column} = %(id)s::uuid AND {rows.export_if}"
    listing = Listing(", ".join(names), source, table.key, {"id": account_id})
    return (exported_row(names, row) for _, row in listing.rows(runtime.database))


def _object(members: Iterable[tuple[str, Iterator[bytes]]]) -> Iterator[bytes]:
    yield b"{"
    for place, (name, value) in enumerate(members):
        yield (b",\n" if place else b"") + msgspec.json.encode(name) + b":"
        yield from value
    yield b"}"

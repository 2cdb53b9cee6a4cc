"""The `reports` table."""

from collections.abc import Iterator

import msgspec

from thirty_one.features.reports.report import Report
from thirty_one.infra.batches import in_batches
from thirty_one.infra.database import Database, Transaction
from thirty_one.infra.paging import Key, Listing
from thirty_one.infra.runtime import Runtime

_AS_JSON = "to_json(reports)::text"

_read = msgspec.json.Decoder(Report).decode


def insert(transaction: Transaction, report: Report, fingerprint: bytes) -> Report:
    """If an open one has that fingerprint, it is locked and returned instead."""
    columns = """id, reason, evidence, comment, reporter_id, reporter_seat, account_id, account_erased,
                 game_id, seat"""
    [(stored,)] = transaction.rows(
        f"""INSERT INTO reports ({columns}, fingerprint)
            SELECT {columns}, %s FROM json_populate_record(NULL::reports, %s::json)
            ON CONFLICT (fingerprint) DO UPDATE SET reason = excluded.reason RETURNING {_AS_JSON}""",
        (fingerprint, msgspec.json.encode(report).decode()),
    )
    return _read(stored)


def amend(transaction: Transaction, report: Report) -> None:
    query = "UPDATE reports SET comment = %s, evidence = %s::json WHERE id = %s::uuid"
    transaction.rows(query, (report.comment, msgspec.json.encode(report.evidence).decode(), report.id))


def search(
    database: Database, closed: bool, account_id: str | None, after: Key | None, limit: int
) -> Iterator[tuple[Key, Report]]:
    """Oldest first."""
    source = f"reports WHERE closed_at IS {'NOT ' if closed else ''}NULL"
    if account_id:
        source += " AND account_id = %(id)s::uuid"
    listing = Listing(_AS_JSON, source, ("created_at", "id"), {"id": account_id})
    return ((key, _read(report)) for key, (report,) in listing.rows(database, after, limit))


def update(database: Database, report_id: str, closed: bool, note: str | None) -> Report | None:
    """Only while a report is open may it keep anything about an account that has been erased."""
    values = {"id": report_id, "closed": closed, "note": note}
    with database.transaction() as transaction:
        found = transaction.rows(
            f"""UPDATE reports SET closed_at = CASE WHEN %(closed)s THEN coalesce(closed_at, now()) END,
                                  fingerprint = CASE WHEN NOT %(closed)s THEN fingerprint END,
                                  note = nullif(coalesce(%(note)s, note), '')
               WHERE id = %(id)s::uuid RETURNING {_AS_JSON}""",
            values,
        )
        stripped = transaction.rows(
            f"""UPDATE reports SET account_id = NULL, evidence = '{{}}', comment = NULL, note = NULL
                WHERE id = %(id)s::uuid AND %(closed)s AND account_erased RETURNING {_AS_JSON}""",
            values,
        )
    return next((_read(report) for (report,) in stripped or found), None)


def erase_reporter(runtime: Runtime, account_id: str) -> Iterator[int]:
    assign = "reporter_id = NULL, reporter_seat = NULL, comment = NULL, fingerprint = NULL"
    return in_batches(runtime.database, "reports", ("id",), "reporter_id = %s::uuid", (account_id,), assign)


def erase_reported(runtime: Runtime, account_id: str) -> Iterator[int]:
    """All are marked first, so that one which is closed meanwhile is not missed."""
    database, its, values = runtime.database, "account_id = %s::uuid", (account_id,)
    yield from in_batches(
        database, "reports", ("id",), f"{its} AND NOT account_erased", values, "account_erased = true"
    )
    yield from in_batches(database, "reports", ("id",), f"{its} AND closed_at IS NOT NULL", values)

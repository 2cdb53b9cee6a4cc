"""What admins do with reports."""

from thirty_one.errors import Refusal
from thirty_one.features.reports import storage
from thirty_one.features.reports.report import CLOSED, Report
from thirty_one.infra.paging import Page, TimeAndId, first_page, read_cursor
from thirty_one.infra.runtime import Runtime


def no_such_report() -> Refusal:
    return Refusal("not_found", "There is no report with this id.")


def list_reports(
    runtime: Runtime, status: str, account_id: str | None, limit: int, cursor: str | None
) -> Page[Report]:
    after = read_cursor(cursor, TimeAndId)
    return first_page(storage.search(runtime.database, status == CLOSED, account_id, after, limit), limit)


def change_report(runtime: Runtime, report_id: str, status: str, note: str | None) -> Report:
    if report := storage.update(runtime.database, report_id, status == CLOSED, note):
        return report
    raise no_such_report()

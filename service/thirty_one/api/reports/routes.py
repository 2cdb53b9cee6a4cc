"""Filing a report, and the admins' queue of them."""

from flask.views import MethodView

from thirty_one.api import examples
from thirty_one.api.admin.audit import log_change
from thirty_one.api.extensions import Account, Admin, Blueprint, current_runtime, problems, requires
from thirty_one.api.extensions.auth import Arguments, bearer_token
from thirty_one.api.extensions.context import request_context
from thirty_one.api.extensions.fields import read_id
from thirty_one.api.extensions.openapi import Handler
from thirty_one.api.extensions.rate_limits import once_per_request
from thirty_one.api.reports.schemas import (
    AdminReportSchema,
    FiledReportSchema,
    NewReportSchema,
    ReportChangeSchema,
    ReportPageSchema,
    ReportsQuery,
)
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.reports.filing import NEW_REPORTS, NewReport, file_report, identify_reporter
from thirty_one.features.reports.report import CLOSED, Report
from thirty_one.features.reports.reviewing import change_report, list_reports, no_such_report
from thirty_one.infra.tokens import DEFAULT_PREFIX as SEAT_TOKEN_PREFIX

blp = Blueprint("reports", __name__, url_prefix="/v1", description="Tell the operator about another player.")

_ABOUT = {"reason": "name", "account_id": examples.ACCOUNT_ID}
_REPORT = _ABOUT | {
    "id": examples.REPORT_ID,
    "status": "open",
    "evidence": {"name": "South"},
    "account_erased": False,
    "created_at": examples.AT,
}


class AccountOrSeat(Account):
    """For a seat token, `caller` is that token. The handler checks it, since the game's id is in the body."""

    def authenticate(self, arguments: Arguments) -> None:
        if (token := bearer_token()) and token.startswith(SEAT_TOKEN_PREFIX):
            arguments["caller"] = token
        else:
            super().authenticate(arguments)

    def document(self, handler: Handler) -> Handler:
        return problems(security=[{"seatToken": []}, {"accountToken": []}])(super().document(handler))


@blp.route("/reports")
class Reports(MethodView):
    @requires(AccountOrSeat())
    @blp.doc(operationId="fileReport")
    @blp.arguments(NewReportSchema, example=_ABOUT)
    @blp.response(201, FiledReportSchema, description="It is filed.", example={"id": examples.REPORT_ID})
    @problems("not_found", "rate_limited", "upgrade_in_progress")
    def post(self, new: NewReport, caller: SignedIn | str) -> dict[str, str]:
        """Report a player

        A seat token can report the seats of its own game, also after its player has left. While a report is
        open, another by you about the same person, game and `reason` gets the same id, and adds its comment.
        """
        reporter = identify_reporter(current_runtime(), caller, new.game_id)
        request_context().account_id = reporter.account_id
        once_per_request(NEW_REPORTS)()
        return {"id": file_report(current_runtime(), reporter, new)}


@blp.route("/admin/reports", tags=["admin"])
class Queue(MethodView):
    @requires(Admin())
    @blp.doc(operationId="adminListReports")
    @blp.arguments(ReportsQuery, location="query", as_kwargs=True)
    @blp.response(200, ReportPageSchema, description="A page of them.", example={"reports": [_REPORT]})
    def get(
        self, status: str, limit: int, account_id: str | None = None, cursor: str | None = None
    ) -> dict[str, object]:
        """List reports"""
        page = list_reports(current_runtime(), status, account_id, limit, cursor)
        return {"reports": page.items, "next": page.next}


@blp.route("/admin/reports/<report_id>", tags=["admin"])
class OneReport(MethodView):
    @requires(Admin())
    @blp.doc(operationId="adminChangeReport")
    @blp.arguments(ReportChangeSchema, as_kwargs=True, example={"status": "closed", "note": "Renamed."})
    @blp.response(200, AdminReportSchema, description="The report.", example=_REPORT)
    def patch(self, report_id: str, status: str, note: str | None = None) -> Report:
        """Close a report, or open it again"""
        if (id := read_id(report_id)) is None:
            raise no_such_report()
        with log_change("close_report" if status == CLOSED else "open_report", report_id=id):
            return change_report(current_runtime(), id, status, note)

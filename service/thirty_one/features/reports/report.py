"""A report, as admins see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from thirty_one.infra.outbox import Message

REASONS = ("name", "chat", "cheating", "stalling", "other")
OPEN, CLOSED = "open", "closed"


@dataclass(frozen=True, kw_only=True)
class Report:
    id: str
    reason: str
    evidence: dict[str, Any]
    comment: str | None = None
    reporter_id: str | None = None
    reporter_seat: int | None = None
    account_id: str | None = None
    account_erased: bool = False
    game_id: str | None = None
    seat: int | None = None
    note: str | None = None
    created_at: datetime | None = None
    closed_at: datetime | None = None

    @property
    def status(self) -> str:
        return CLOSED if self.closed_at else OPEN


class ReportFiled(Message, frozen=True, tag="report_filed"):
    report_id: str
    at: datetime
    reason: str
    account_id: str | None = None
    game_id: str | None = None
    seat: int | None = None

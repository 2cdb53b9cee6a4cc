"""The ways in which the database fails a request. Each is a 503 that names its cause."""

from thirty_one.errors import Refusal


class Unavailable(Refusal):
    cause = "The database is not answering. Try again in a moment."

    def __init__(self) -> None:
        super().__init__("database_unavailable", self.cause)


class TimedOut(Unavailable):
    cause = "The database did not answer in time. Try again in a moment."


class DiskFull(Unavailable):
    cause = "The database cannot save anything, because its disk is full. Try again later."


class ReadOnly(Unavailable):
    cause = "The database cannot save anything, because it is read-only. Try again in a moment."


class NotMigrated(Unavailable):
    cause = "The database is not migrated. Run `thirty-one migrate`."

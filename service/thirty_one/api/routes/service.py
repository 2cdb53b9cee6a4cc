"""What operators and tools ask of the server itself."""

from flask import Response, current_app

from thirty_one.api.call import Call
from thirty_one.api.describe import Success
from thirty_one.api.pages import DOCS_POLICY, TABLE_POLICY, page
from thirty_one.api.resource import Resource
from thirty_one.api.schemas.answer import Answer, text
from thirty_one.telemetry.metrics import exposition

service = Resource("service", "Probes, metrics, this document and the pages.")

_OK = {"status": "ok"}
_HTML = "<!doctype html>…"


class HealthSchema(Answer):
    """A probe's answer."""

    status = text("`ok`.", always=True)


@service.operation("GET /healthz", "getHealth", Success(200, "The process answers.", HealthSchema, _OK))
def get_health(call: Call) -> object:
    """Liveness

    It does not ask the database, as a restart would not mend that.
    """
    return _OK


@service.operation(
    "GET /readyz",
    "getReadiness",
    Success(200, "The database answers and is migrated.", HealthSchema, _OK),
    errors=("database_unavailable", "overloaded"),
)
def get_readiness(call: Call) -> object:
    """Readiness"""
    call.house.check_ready()
    return _OK


@service.operation(
    "GET /metrics",
    "getMetrics",
    Success(200, "Of all workers.", None, "thirty_one_waiters 2.0\n", "text/plain"),
)
def get_metrics(call: Call) -> Response:
    """Prometheus metrics"""
    return Response(exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


@service.operation("GET /openapi.json", "getSpec", Success(200, "The document.", None, {"openapi": "3.0.3"}))
def get_spec(call: Call) -> Response:
    """This OpenAPI document"""
    return Response(current_app.config["SPEC"], content_type="application/json")


@service.operation("GET /docs", "getDocs", Success(200, "Swagger UI.", None, _HTML, "text/html"))
def get_docs(call: Call) -> Response:
    """Interactive docs"""
    return page("api/swagger/index.html", DOCS_POLICY)


@service.operation("GET /", "getBrowserTable", Success(200, "The page.", None, _HTML, "text/html"))
def get_browser_table(call: Call) -> Response:
    """The table in the browser"""
    return page("web/index.html", TABLE_POLICY)

"""Adds the webhooks to the OpenAPI document. Version 3.0 has no place for them but `x-webhooks`."""

from typing import Any

from apispec import APISpec
from marshmallow import Schema

from thirty_one.api.webhooks import schemas
from thirty_one.infra.setting_values import WEBHOOK_TYPES

_SCHEMAS: dict[str, type[Schema]] = {
    **dict.fromkeys(WEBHOOK_TYPES, schemas.NotificationWebhookSchema),
    "game_result": schemas.GameResultWebhookSchema,
    "report_filed": schemas.ReportFiledWebhookSchema,
    "account_created": schemas.AccountCreatedWebhookSchema,
    "account_erased": schemas.AccountErasedWebhookSchema,
}
_HEADERS = {
    "webhook-id": "The same in every attempt.",
    "webhook-timestamp": "Of this attempt, in seconds since 1970.",
    "webhook-signature": "Check it with a Standard Webhooks library.",
}


def document_webhooks(spec: APISpec) -> None:
    for schema in dict.fromkeys(_SCHEMAS.values()):
        spec.components.schema(_name(schema), schema=schema)
    spec.options["x-webhooks"] = {
        type: {"post": _operation(type, schema)} for type, schema in _SCHEMAS.items()
    }


def _name(schema: type[Schema]) -> str:
    return schema.__name__.removesuffix("Schema")


def _operation(type: str, schema: type[Schema]) -> dict[str, Any]:
    body = {"schema": {"$ref": f"#/components/schemas/{_name(schema)}"}}
    return {
        "summary": f"The `{type}` webhook",
        "parameters": [
            {
                "in": "header",
                "name": name,
                "description": text,
                "required": True,
                "schema": {"type": "string"},
            }
            for name, text in _HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": body}},
        "responses": {"2XX": {"description": "Received. After any other answer but 410 it is sent again."}},
    }

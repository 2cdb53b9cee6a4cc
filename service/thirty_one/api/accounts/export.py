"""The answer of the two routes that export an account."""

from collections.abc import Callable

from flask import Response

from thirty_one.api import examples
from thirty_one.api.extensions import Blueprint, current_runtime
from thirty_one.api.extensions.openapi import Handler
from thirty_one.infra.personal_data import export


def documents_export(blp: Blueprint) -> Callable[[Handler], Handler]:
    return blp.response(
        200,
        {"type": "object"},
        description="A key for each feature. It is for people: the layout under those may change.",
        example={"accounts": {"accounts": [{"id": examples.ACCOUNT_ID, "name": "North"}]}},
    )


def export_response(account_id: str) -> Response:
    """If the database fails half way, the connection is cut, so a client never takes a part for the whole."""
    headers = {"Content-Disposition": f'attachment; filename="thirty-one-{account_id}.json"'}
    return Response(export(current_runtime(), account_id), headers=headers, content_type="application/json")

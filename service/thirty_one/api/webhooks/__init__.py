"""The webhooks' part of the OpenAPI document. They have no routes: the operator's backend gets them."""

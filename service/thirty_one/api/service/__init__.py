"""Probes, metrics, the OpenAPI document and the pages."""

"""schemathesis makes requests from the OpenAPI description, and holds the answers against it."""

import os

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 8))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture
def app(settings):
    """It keeps the test's connection open between requests, as Django's own client does."""
    settings.API_RATE = 10**6
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_request_gets_a_server_error_or_an_undescribed_answer(sample, app, with_token, eager):
    secret = with_token("librarian", "matthias-ehrenwald", staff=True).secret
    headers = {"Authorization": f"Bearer {secret}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    schema.validate()
    operations = [result.ok() for result in schema.get_all_operations()]
    succeeded = set()

    def fuzz(operation, mode):
        @settings(max_examples=EXAMPLES)
        @given(operation.as_strategy(generation_mode=mode), st.data())
        def ask(case, data):
            if case.path_parameters and data.draw(st.integers(0, 3)) < 3:  # ids that exist
                known = sample.topic_ids if "topics" in operation.path else range(1, 9)
                case.path_parameters = {
                    name: data.draw(st.sampled_from(known)) for name in case.path_parameters
                }
            if case.call_and_validate(headers=headers, checks=CHECKS).status_code < 300:
                succeeded.add(operation.label)

        ask()

    for operation in operations:
        for mode in schemathesis.GenerationMode:
            fuzz(operation, mode)
    never = {operation.label for operation in operations} - succeeded
    assert all("/imports" in label or "/lookup" in label for label in never), never


def test_shapes_have_plain_names(client, db):
    shapes = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert "PageOfPaperSummary" in shapes and all(map(str.isalpha, shapes))
    assert "PageOfPaperSummary" in client.get("/api/v1/docs").text

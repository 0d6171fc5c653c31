"""Version 1 of the API, and its OpenAPI description."""

import re
from functools import cache
from typing import Any

from ninja import NinjaAPI
from ninja.operation import Operation

from collegia.api.common.errors import EXPECTED, Problem, explain
from collegia.api.routes import (
    feedback,
    imports,
    network,
    papers,
    people,
    recommendations,
    search,
    topics,
)

FAILURES = {
    400: "The request cannot be read.",
    401: "A token is needed, or the one that was sent is unknown or revoked.",
    403: "The token is not that of a member of staff.",
    404: "There is no such thing, or it is not public.",
    409: "The job is not in a state for this.",
    413: "The body is too large.",
    422: "A parameter is missing, or has a value that makes no sense.",
    429: "Too many requests. Retry-After gives the seconds to wait.",
    503: "There is no build yet, or the database is away.",
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods after it, so it holds no module's name."""
        return operation.view_func.__name__


api = Api(
    title="Collegia API",
    version="1",
    description="A university's papers, people, topics, reading lists and co-author network.",
    urls_namespace="api",
    openapi_url=None,
)
for module in (papers, people, topics, search, recommendations, network, feedback, imports):
    api.add_router("", module.router)
for kind in EXPECTED:
    api.add_exception_handler(kind, explain)


@cache
def description() -> dict[str, Any]:
    """With the failures of each route, which Ninja cannot tell from its signature."""
    schema = with_plain_names(api.get_openapi_schema())
    schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for path, operations in schema["paths"].items():
        for operation in operations.values():
            operation.setdefault("security", [{}, {"Token": []}])
            for status in sorted(failures_of(path, operation)):
                operation["responses"][status] = {
                    "description": FAILURES[status],
                    "content": content,
                }
    return schema


def with_plain_names(part: Any) -> Any:
    """Pydantic files a generic schema under a name such as Page_Node_, whatever its title."""
    if isinstance(part, dict):
        return {with_plain_names(key): with_plain_names(value) for key, value in part.items()}
    if isinstance(part, list):
        return list(map(with_plain_names, part))
    return re.sub(r"\bPage_(\w+)_$", r"PageOf\1", part) if isinstance(part, str) else part


def failures_of(path: str, operation: dict[str, Any]) -> set[int]:
    has_body = "requestBody" in operation
    possible = {
        400: has_body,
        403: {"StaffToken": []} in operation["security"],
        404: "{" in path,
        413: has_body,
        422: has_body or any(given["in"] == "query" for given in operation["parameters"]),
    }
    declared = FAILURES.keys() & operation["responses"].keys()
    return {401, 429, 503, *declared, *(status for status in possible if possible[status])}

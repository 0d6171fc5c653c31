"""The OpenAPI description as a page. It is drawn here, so it needs no script and no other host."""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from collegia.api.v1 import FAILURES, description

Json = dict[str, Any]
NEEDS = {"Token": "Needs a token", "StaffToken": "Needs a staff token"}
LIMITS = {
    "minimum": "from {}",
    "maximum": "up to {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {} items",
}
LARGEST_LIMIT_SHOWN = 10**9


class Kind(NamedTuple):
    words: str
    shape: str = ""  # the name of a schema, which follows the words


def kind_of(schema: Json) -> Kind:
    if "$ref" in schema:
        return Kind("", schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        words, shape = kind_of(schema["anyOf"][0])
        return Kind(f"null or {words}", shape)
    if "items" in schema:
        words, shape = kind_of(schema["items"])
        return Kind(f"list of {words}", shape)
    if "enum" in schema:
        return Kind(" | ".join(schema["enum"]))
    return Kind("file" if schema.get("format") == "binary" else schema["type"])


def field(name: str, schema: Json, required: bool = False) -> Json:
    notes = ["required"] * required + [
        words.format(schema[key])
        for key, words in LIMITS.items()
        if schema.get(key, LARGEST_LIMIT_SHOWN) < LARGEST_LIMIT_SHOWN
    ]
    if schema.get("default"):
        notes.append(f"by default {schema['default']}")
    about = schema.get("description", "")
    return {"name": name, "kind": kind_of(schema), "notes": notes, "description": about}


def fields_of(schema: Json, *, given: bool = False) -> list[Json]:
    required = schema.get("required", []) if given else []
    return [field(name, part, name in required) for name, part in schema["properties"].items()]


def route(path: str, method: str, operation: Json, shapes: Json) -> Json:
    asked = [given for given in operation["parameters"] if given["in"] == "query"]
    fields = [field(given["name"], given["schema"], given["required"]) for given in asked]
    bodies = operation.get("requestBody", {}).get("content", {})
    for body in bodies.values():
        fields += fields_of(shapes.get(kind_of(body["schema"]).shape, body["schema"]), given=True)
    status = min(operation["responses"])
    answer = operation["responses"][status].get("content", {}).get("application/json")
    return operation | {
        "method": method.upper(),
        "path": path,
        "tag": operation["tags"][0],
        "needs": [NEEDS[name] for name in operation["security"][0]],
        "body": next(iter(bodies), ""),
        "fields": fields,
        "status": status,
        "answer": answer and kind_of(answer["schema"]),
    }


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    schema = description()
    shapes = schema["components"]["schemas"]
    routes = [
        route(path, method, operation, shapes)
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    ]
    answered = [found["answer"].shape for found in routes if found["answer"]]
    shown: dict[str, list[Json]] = {}
    for name in answered:  # it grows by the shapes within shapes
        if name and name not in shown:
            shown[name] = fields_of(shapes[name])
            answered += [part["kind"].shape for part in shown[name]]
    context = {
        "info": schema["info"],
        "routes": routes,
        "shapes": sorted(shown.items()),
        "failures": FAILURES.items(),
        "rate": settings.API_RATE,
        "sign_in_only": settings.SIGN_IN_ONLY,
    }
    return render(request, "api/docs.html", context)

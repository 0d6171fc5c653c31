"""The API's addresses: its routes, its description and its page."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from collegia.api.common.errors import problem
from collegia.api.common.middleware import DOCS
from collegia.api.docs import docs
from collegia.api.v1 import api, description


@csrf_exempt
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(description())


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return problem(404, f"There is no such route. {DOCS} lists them; none ends with a slash.")


urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api-docs")),
    path("v1/", no_route),
    path("v1/docs", docs, name="api-docs"),
    path("v1/openapi.json", openapi, name="api-schema"),
    path("v1/", api.urls),
    re_path("^v1/", no_route),
]

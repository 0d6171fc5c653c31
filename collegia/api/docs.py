"""The API's page: django-ninja's Swagger UI, with its files served from this site."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from ninja import NinjaAPI, Swagger

from collegia.api.v1 import api, description
from collegia.hosting.middleware import POLICY

# The viewer's stylesheet holds its icons as data: addresses.
VIEWER_POLICY = POLICY.replace("img-src 'self'", "img-src 'self' data:")


class Viewer(Swagger):
    def get_openapi_url(self, api: NinjaAPI, path_params: dict[str, Any]) -> str:
        return reverse("api-schema")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    """The description is in the page, as behind sign-in its own address would need a token."""
    schema = description()
    info = schema["info"] | {"description": f"{schema['info']['description']}\n\n{terms_of_use()}"}
    # Without a validator, the viewer sends nothing to swagger.io.
    viewer = Viewer({"spec": schema | {"info": info}, "validatorUrl": None})
    response = viewer.render_page(request, api)
    response["Content-Security-Policy"] = VIEWER_POLICY
    return response


def terms_of_use() -> str:
    """In Markdown."""
    routes = "Every route on this site needs" if settings.SIGN_IN_ONLY else "Some routes need"
    return (
        f"{routes} a token: make one in [your settings]({reverse('preferences')}#tokens), and send "
        "it as `Authorization: Bearer TOKEN`. Each token, or address without one, may make "
        f"{settings.API_RATE:,} requests a minute. "
        f"The same is described for programs in [OpenAPI]({reverse('api-schema')})."
    )

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, object]:
    return {"university": settings.SITE_NAME, "demo": settings.DEMO}

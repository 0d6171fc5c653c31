from django.conf import settings
from django.http import HttpRequest

STAFF_TABS = [
    ("staff", "Records"),
    ("staff-sources", "Sources"),
    ("staff-papers", "Papers"),
    ("staff-people", "Who is who"),
    ("staff-list", "Staff list"),
]


def site(request: HttpRequest) -> dict[str, object]:
    return {"university": settings.SITE_NAME, "demo": settings.DEMO, "staff_tabs": STAFF_TABS}

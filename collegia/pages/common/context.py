"""What every template is given."""

from django.conf import settings
from django.http import HttpRequest

STAFF_TABS = [
    ("staff", "Records"),
    ("staff-sources", "Sources"),
    ("staff-openalex", "OpenAlex"),
    ("staff-papers", "Papers"),
    ("staff-desk", "Review desk"),
    ("staff-topics", "Topics"),
    ("staff-people", "Who is who"),
    ("staff-list", "Staff list"),
    ("staff-accounts", "Accounts"),
    ("staff-evidence", "Evidence"),
]
FEED_TABS = [
    ("feed", "For you"),
    ("feed-new", "New"),
    ("feed-communities", "Communities"),
    ("feed-people", "People"),
    ("saved", "Saved"),
    ("interests", "Interests"),
    ("preferences", "Settings"),
]


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "university": settings.SITE_NAME,
        "demo": settings.DEMO,
        "has_mail": settings.HAS_MAIL,
        "staff_tabs": STAFF_TABS,
        "feed_tabs": FEED_TABS,
    }

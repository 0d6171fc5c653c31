"""What static/embed.js shows inside a repository's own pages."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from recommender.feeds.related import related_to
from recommender.published.current import current_build
from scholars.lookup.papers import with_identifier, works_of
from scholars.models import Paper
from scholars.records import clean_text

NAMES = 3
SECONDS_FRESH = 300


@login_not_required
@require_safe
@cache_control(public=True, max_age=SECONDS_FRESH)
def related(request: HttpRequest) -> JsonResponse:
    """The same for everyone, and an empty list rather than an error in someone else's page."""
    served = None if settings.SIGN_IN_ONLY else current_build()
    works = works_of(with_identifier(clean_text(request.GET.get("id", ""))))
    pk = works.values_list("pk", flat=True).first() if served else None
    papers = [
        {"title": paper.title, "page": paper.get_absolute_url(), "credit": credit(paper)}
        for paper in (related_to(served, pk) if served and pk else [])
    ]
    return JsonResponse({"papers": papers}, headers={"Access-Control-Allow-Origin": "*"})


def credit(paper: Paper) -> str:
    names = paper.author_names
    byline = ", ".join(names[:NAMES]) + (" et al." if len(names) > NAMES else "")
    return " · ".join(filter(None, (byline, str(paper.year or ""))))

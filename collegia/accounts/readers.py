"""The reader behind a request, whether a session or a token signed it."""

from django.http import HttpRequest

from recommender.models import Reader


def reader_of(request: HttpRequest) -> Reader | None:
    if not request.user.is_authenticated:
        return None
    return Reader.objects.select_related("scholar").get(user=request.user)

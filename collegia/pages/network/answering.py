"""What all views of the network do first."""

from functools import wraps

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from collegia.hosting.handlers import View
from collegia.presenters.network.query import BadQuery, Query
from recommender.published.current import current_build


def network_view(view: View) -> View:
    """Hand a view its query, and answer one that makes no sense with the reason."""

    @require_safe
    @wraps(view)
    def answer(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        served = current_build()
        if served is None:
            is_page = request.path.endswith("/")
            return render(request, "network/unbuilt.html", status=200 if is_page else 404)
        try:
            return view(request, Query.of(served, request.GET), **arguments)
        except BadQuery as error:
            return render(request, "network/bad_query.html", {"reason": error}, status=400)

    return answer

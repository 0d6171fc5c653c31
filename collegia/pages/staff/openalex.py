"""The OpenAlex switch, and what it has covered."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from collegia.pages.common.staff_access import staff_only
from recommender.world.models import OpenAlexSwitch
from recommender.world.switch import active_fetch, is_fetching, request_fetch, turn
from scholars.jobs.queue import worker_is_alive
from scholars.models import Source
from scholars.records.source_addresses import ROR_PREFIX


@staff_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/openalex.html", state())


@staff_only
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/openalex_status.html", state())


@staff_only
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """The form names the state that is wanted, so a page opened earlier cannot do the opposite."""
    turn(on="on" in request.POST)
    request_fetch()
    return redirect("staff-openalex")


@staff_only
@require_POST
def fetch(request: HttpRequest) -> HttpResponse:
    request_fetch()
    return redirect("staff-openalex")


def state() -> dict[str, Any]:
    job = active_fetch()  # first, so that one that ends meanwhile makes the page ask again
    is_busy = job is not None or is_fetching(OpenAlexSwitch.get())
    return {
        "job": job,
        "busy": is_busy,
        "unattended": job and not worker_is_alive(),
        "switch": OpenAlexSwitch.get(),
        "has_key": bool(settings.OPENALEX_KEY),
        "is_harvested": Source.objects.filter(
            address__startswith=ROR_PREFIX, paused=False
        ).exists(),
    }

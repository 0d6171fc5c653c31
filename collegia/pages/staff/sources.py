"""Add, edit, pause, harvest and remove sources."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collegia.pages.common.forms import ChangesOnly
from collegia.pages.common.staff_access import staff_only
from scholars.harvesting.scheduling import active_harvests, request_harvest
from scholars.harvesting.sources import SourceForm
from scholars.models import Source


class EditSourceForm(ChangesOnly, SourceForm):
    pass


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    form = SourceForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        request_harvest(form.save())
        return redirect("staff-sources")
    return render(request, "staff/sources.html", {"form": form, **state()})


@staff_only
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/source_list.html", state())


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        source = get_object_or_404(Source, pk=pk)
        form = EditSourceForm(instance=source)
    else:
        with transaction.atomic():
            source = get_object_or_404(Source.objects.select_for_update(), pk=pk)
            form = EditSourceForm(request.POST, instance=source)
            if form.is_valid():
                form.save()
                saved = f"Saved “{source}”. The change applies from its next harvest."
                messages.success(request, saved)
                return redirect("staff-sources")
    return render(request, "staff/source.html", {"form": form, "source": source})


@staff_only
@require_POST
def harvest(request: HttpRequest, pk: int) -> HttpResponse:
    request_harvest(get_object_or_404(Source, pk=pk), full="full" in request.POST)
    return redirect("staff-sources")


@staff_only
@require_POST
def withdraw_missing(request: HttpRequest, pk: int) -> HttpResponse:
    """The form names the number that staff saw, as they have agreed to no other."""
    source = get_object_or_404(Source, pk=pk)
    if source.missing and request.POST.get("missing") == str(source.missing):
        if not request_harvest(source, confirmed=source.missing):
            messages.error(request, f"“{source}” is being harvested. See what that finds first.")
    else:
        messages.error(request, "The number of missing records has changed. None was withdrawn.")
    return redirect("staff-sources")


@staff_only
@require_POST
def pause(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Source, pk=pk)
    source.paused = "resume" not in request.POST
    source.save(update_fields=["paused"])
    return redirect("staff-sources")


@staff_only
@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Source, pk=pk)
    source.delete()
    messages.success(request, f"Removed “{source}”. Its papers stay.")
    return redirect("staff-sources")


def state() -> dict[str, Any]:
    jobs = active_harvests()  # first, so that one that ends meanwhile makes the page ask again
    return {"sources": [(s, jobs.get(s.pk)) for s in Source.objects.all()], "busy": bool(jobs)}

"""Upload, preview, import, undo and build."""

from typing import Any

from django import forms
from django.db.models import Count
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collegia.models import Claim
from collegia.pages.common.staff_access import staff_only
from collegia.pages.staff.papers import unconfirmed
from recommender.published.current import current_build
from recommender.world.models import OpenAlexSwitch
from scholars.authorship import opt_outs
from scholars.importing.undoing import latest_import
from scholars.importing.uploads import discard_preview, import_preview, queue_upload
from scholars.jobs.queue import queue, request_build, worker_is_alive
from scholars.models import Import, Job, Paper, SourceRecord
from scholars.works.upgrading import withdrawn_by_upgrade

SHOWN_JOBS = 10
SHOWN_SOURCES = 100


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text="Whatever your system exports: CSV, xlsx, XML, BibTeX, RIS, JSON and more, "
        "zipped or not, up to 2 GB."
    )
    source = forms.CharField(
        required=False,
        max_length=200,
        widget=forms.TextInput({"list": "known-sources", "autocomplete": "off"}),
        help_text="Optional. Collegia knows stored records by their ids, whatever the file is "
        "called. Choose a source to be sure, or type a new name.",
    )
    outside = forms.BooleanField(
        required=False,
        label="These papers are from outside the university",
        help_text="They are recommended, but their authors get no page.",
    )
    all_public = forms.BooleanField(
        required=False,
        label="I have checked that this DSpace export holds no private items",
        help_text="Otherwise its records stay off the site until a harvest lists them.",
    )


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def dashboard(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        queue_upload(Job.Kind.PREVIEW, **form.cleaned_data)
        return redirect("staff")
    sources = SourceRecord.objects.values_list("source").annotate(Count("pk")).order_by("source")
    context = {
        "form": form,
        "known_sources": sources[:SHOWN_SOURCES],
        "claims": Claim.objects.count(),
        "opt_outs": opt_outs.in_doubt().count(),
        "doubtful": Paper.objects.hidden_because(Paper.HiddenBecause.DOUBTFUL).count(),
        "upgraded": withdrawn_by_upgrade().count(),
        "openalex": OpenAlexSwitch.get(),
        **state(),
    }
    return render(request, "staff/records.html", context)


@staff_only
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/status.html", state())


@staff_only
@require_POST
def after_preview(request: HttpRequest, pk: int) -> HttpResponse:
    preview = get_object_or_404(Job, pk=pk)
    if "discard" in request.POST:
        discard_preview(preview)
    else:
        import_preview(preview)
    return redirect("staff")


@staff_only
@require_safe
def report(request: HttpRequest, pk: int) -> FileResponse:
    job = get_object_or_404(Job.objects.exclude(report=""), pk=pk)
    return FileResponse(job.report.open(), as_attachment=True, filename=f"{job.kind}-{pk}.csv")


@staff_only
@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    queue(Job.Kind.UNDO, subject=get_object_or_404(Import, pk=pk).name, arguments={"import": pk})
    return redirect("staff")


@staff_only
@require_POST
def build(request: HttpRequest) -> HttpResponse:
    request_build()
    return redirect("staff")


def state() -> dict[str, Any]:
    # Jobs first: one that ends while this runs then counts as busy, and the page asks again.
    jobs = list(Job.objects.order_by("-pk")[:SHOWN_JOBS])
    served = current_build()
    return {
        "jobs": jobs,
        "busy": any(job.active for job in jobs),
        "served": served,
        "behind": served is None or served.is_behind(),
        "records": SourceRecord.objects.count(),
        "unconfirmed": unconfirmed().count(),
        "unattended": any(job.active for job in jobs) and not worker_is_alive(),
        "latest": latest_import(),
    }

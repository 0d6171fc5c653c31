import uuid
from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

import collegia.celery  # noqa: F401  # makes tasks go to this site's broker
from recommender.current import current_site
from recommender.tasks import request_build, send
from scholars.models import Job, Paper

SHOWN_JOBS = 10
View = Callable[[HttpRequest], HttpResponse]


class UploadForm(forms.Form):
    file = forms.FileField(help_text="JSON Lines, gzipped or not, up to 2 GB.")
    source = forms.CharField(
        required=False,
        max_length=200,
        help_text="Optional. Give the same name to every export from one system, so that its "
        "records are updated and not added again. By default it is the file’s name.",
    )
    outside = forms.BooleanField(
        required=False,
        label="These papers are from outside the university",
        help_text="They are recommended, but their authors get no page.",
    )


def staff_only(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not request.user.is_staff:
            raise PermissionDenied
        return view(request)

    return never_cache(login_required(checked))


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def dashboard(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        upload = form.cleaned_data.pop("file")
        job = Job(kind=Job.Kind.IMPORT, arguments={"file_name": upload.name, **form.cleaned_data})
        job.upload.save(uuid.uuid4().hex, upload)
        send(job)
        request_build()
        return redirect("staff")
    return render(request, "staff.html", {"form": form, **state()})


@staff_only
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    return render(request, "parts/status.html", state())


@staff_only
@require_POST
def build(request: HttpRequest) -> HttpResponse:
    request_build()
    return redirect("staff")


def state() -> dict[str, Any]:
    # Jobs first: one that ends while this runs then counts as busy, and the page asks again.
    jobs = list(Job.objects.order_by("-pk")[:SHOWN_JOBS])
    site = current_site()
    return {
        "jobs": jobs,
        "busy": any(job.active for job in jobs),
        "site": site,
        "behind": site is None or site.is_behind(),
        "records": Paper.objects.count(),
    }

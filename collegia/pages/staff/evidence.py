"""How well the recommendations work on this repository."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from collegia.pages.common.staff_access import staff_only
from collegia.pages.common.uploads import read_upload
from recommender.artefact.contents import Build
from recommender.corpus.methods import METHODS
from recommender.evaluation.algorithms.verdicts import read_verdicts
from recommender.evaluation.conclusions import is_out_of_date
from recommender.published.current import current_build
from scholars.jobs.queue import queue
from scholars.models import Job


class VerdictsForm(forms.Form):
    file = forms.FileField(
        label="Verdicts",
        help_text="CSV or xlsx: a row for each recommendation, with yes or no under “Judge 1” and "
        "“Judge 2”. It is not kept.",
    )


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def evidence(request: HttpRequest) -> HttpResponse:
    jobs = Job.objects.filter(kind=Job.Kind.EVALUATION).order_by("-pk")
    job = jobs.first()
    if "replay" in request.POST:
        if not (job and job.active):
            queue(Job.Kind.EVALUATION)
        return redirect("staff-evidence")

    form = VerdictsForm(request.POST, request.FILES) if request.method == "POST" else VerdictsForm()
    context: dict[str, Any] = {"form": form, "job": job, "alpha": METHODS["default"].alpha}
    if agreement := read_upload(form, read_verdicts):
        context["agreement"] = str(agreement)
    if finished := jobs.filter(state=Job.State.DONE).first():
        result = finished.result
        context |= {"finished": finished, "result": result, "lines": lines(result["sweep"])}
        context["is_out_of_date"] = is_out_of_date(result)
        context["bars"] = result["trial"] and bars(result["trial"]["methods"])
    if served := current_build():
        context["rankers"] = rankers_in_use(served.build)
    return render(request, "staff/evidence.html", context)


def rankers_in_use(build: Build) -> list[tuple[str, dict[str, Any]]]:
    rankers = build.rankers
    in_use = [("Anyone’s papers", rankers.connected), ("Strangers’ papers", rankers.discovery)]
    if build.corpus.unconnected.any():
        in_use.append(("By text alone", rankers.unconnected))
    return [(label, ranker.summary()) for label, ranker in in_use]


def bars(methods: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """With lengths in percent of the chart's width."""
    scale = 100 / (max(row["high"] for row in methods) or 1)
    return [
        row
        | {
            "width": round(row["mean"] * scale),
            "left": round(row["low"] * scale),
            "span": round((row["high"] - row["low"]) * scale),
        }
        for row in methods
    ]


def lines(sweep: list[dict[str, float]]) -> list[dict[str, Any]]:
    """In a plot 100 wide and 50 high. The upper line's label goes a little up, the other's down."""
    if not sweep:
        return []
    last = sweep[-1]
    lower, upper = sorted(("precision", "recall"), key=lambda name: last[name])
    return [line(sweep, lower, label_shift=3), line(sweep, upper, label_shift=-1)]


def line(sweep: list[dict[str, float]], name: str, label_shift: int) -> dict[str, Any]:
    points = [f"{100 * row['alpha']:.0f},{50 * (1 - row[name]):.1f}" for row in sweep]
    label_at = round(50 * (1 - sweep[-1][name])) + label_shift
    return {"name": name, "points": " ".join(points), "label_at": label_at}

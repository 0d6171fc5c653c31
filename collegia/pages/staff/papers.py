"""Find, edit and withdraw papers."""

from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, Max, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collegia.pages.common.staff_access import staff_only
from collegia.pages.staff.paper_form import PaperForm
from keywords.runtime.hashing import digest
from scholars.authorship import opt_outs
from scholars.lookup.papers import papers_called
from scholars.models import Paper, SourceRecord
from scholars.models.papers import PaperQuerySet
from scholars.works import editing
from scholars.works.composing import origins
from scholars.works.upgrading import withdrawn_by_upgrade
from scholars.works.work import Work, works_at

PAPERS_A_PAGE = 25


class Origin(NamedTuple):
    label: str
    record: SourceRecord | None  # none for staff's edit
    is_emptied: bool


def unconfirmed() -> PaperQuerySet:
    return Paper.objects.hidden_because(Paper.HiddenBecause.UNCONFIRMED)


def listed_twice() -> PaperQuerySet:
    """Withdrawn by a source that still lists another record of them. It may only have removed a
    second deposit, and staff may want the paper back."""
    standing = SourceRecord.objects.filter(withdrawn="", left_out=False)
    twins = standing.filter(paper=OuterRef("paper"), source=OuterRef("source"))
    withdrawn = SourceRecord.objects.filter(Exists(twins), paper=OuterRef("pk")).exclude(
        withdrawn=""
    )
    return Paper.objects.hidden_because(Paper.HiddenBecause.SOURCE).filter(Exists(withdrawn))


def listed(show: str, query: str) -> PaperQuerySet:
    """Derived papers would swamp the rest, so they are found only by their id or a decision."""
    works = Paper.objects.recorded().works()
    if query:
        matching = works.filter(Q(title__icontains=query) | Q(doi__iexact=query))
        return any_of(matching, papers_called(query))
    if show == "unconfirmed":
        return unconfirmed()
    if show == "twice":
        return listed_twice()
    if show == "upgrade":
        return withdrawn_by_upgrade()
    unusual = works.filter(~Q(status=Paper.Status.PUBLIC) | ~Q(edits={}))
    confirmed = unusual.exclude(hidden_because=Paper.HiddenBecause.UNCONFIRMED)
    return any_of(confirmed, Paper.objects.derived().works().decided())


def any_of(one: PaperQuerySet, other: PaperQuerySet) -> PaperQuerySet:
    return Paper.objects.filter(pk__in=one.values("pk").union(other.values("pk")))


@staff_only
@require_safe
def papers(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:200]
    show = "" if query else request.GET.get("show", "")
    found = Paginator(listed(show, query).order_by("-pk"), PAPERS_A_PAGE)
    context = {
        "query": query,
        "show": show,
        "page": found.get_page(request.GET.get("papers")),
        "unconfirmed": unconfirmed().count(),
        "newest": unconfirmed().aggregate(newest=Max("pk"))["newest"],
        "upgraded": withdrawn_by_upgrade().count(),
        "twice": listed_twice().count(),
        "opt_outs": opt_outs.in_doubt().order_by("pk")[:PAPERS_A_PAGE],
    }
    return render(request, "staff/papers.html", context)


@staff_only
@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    """The ticked papers, or all up to the newest that the page knew of."""
    up_to = request.POST.get("up_to", "")[:18]
    ticked = [pk[:18] for pk in request.POST.getlist("paper") if pk.isdecimal()]
    chosen = unconfirmed().filter(Q(pk__lte=up_to) if up_to.isdecimal() else Q(pk__in=ticked))
    if pks := list(chosen.values_list("pk", flat=True)):
        editing.confirm_as_public(pks)
        messages.success(request, f"Confirmed as public: {len(pks):,}.")
    else:
        messages.error(request, "Tick some papers first.")
    return redirect(f"{reverse('staff-papers')}?show=unconfirmed")


@staff_only
@require_POST
def dismiss_upgrade(request: HttpRequest) -> HttpResponse:
    withdrawn_by_upgrade().update(withdrawn_by_upgrade=False)
    return redirect("staff-papers")


def work_at(pk: int) -> Work:
    if work := works_at([pk]).get(pk):
        return work
    raise Http404


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        work = work_at(pk)
        return form_page(request, work, PaperForm(work))
    with editing.changing_records():
        work = work_at(pk)
        if "restore" in request.POST:
            return restore(request, work)
        form = PaperForm(work, request.POST)
        if not form.is_valid():
            return form_page(request, work, form)
        editing.set_edits(work, form.values)
        editing.save_edits([work])
    if form.values:
        messages.success(request, "Saved. Later imports leave these changes alone.")
    else:
        messages.success(request, "Nothing was changed.")
    return redirect(work.paper)


def restore(request: HttpRequest, work: Work) -> HttpResponse:
    if request.POST["restore"] not in ("", digest([work.edits])):
        messages.error(request, "Nothing was changed: someone has edited this paper meanwhile.")
        return redirect("staff-paper", work.paper.pk)
    editing.follow_sources(work)
    editing.save_edits([work])
    messages.success(request, "The paper follows its sources again.")
    return redirect(work.paper)


def form_page(request: HttpRequest, work: Work, form: PaperForm) -> HttpResponse:
    overruled = any(r.withdrawal_overruled or r.retraction_overruled for r in work.records)
    context = {
        "paper": work.paper,
        "form": form,
        "records": work.records,
        "origins": origins_of(work, form),
        "enrichment": work.enrichment,
        "edited": list(dict.fromkeys([*work.edits, "status"] if overruled else work.edits)),
        "edits_digest": digest([work.edits]),
    }
    return render(request, "staff/paper.html", context)


def origins_of(work: Work, form: PaperForm) -> list[Origin]:
    taken = origins(work.shown_records)
    edits = work.edits
    return [
        Origin(
            str(field.label),
            None if field.name in edits else taken[field.name],
            is_emptied=not getattr(work.paper, field.name),
        )
        for field in form
        if field.name in taken or field.name in edits
    ]


@staff_only
@require_POST
def leave_out(request: HttpRequest, pk: int) -> HttpResponse:
    record = get_object_or_404(SourceRecord, pk=pk)
    editing.leave_out(pk, "out" in request.POST)
    return redirect("staff-paper", record.paper_id)

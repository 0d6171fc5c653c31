"""Who is who: doubtful cases, merging and splitting, and the staff list."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, Max, Q, When
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collegia.pages.common.forms import ChangesOnly
from collegia.pages.common.staff_access import staff_only
from collegia.pages.common.uploads import read_upload
from scholars.authorship import opt_outs
from scholars.identity import decisions
from scholars.identity.opting_out import set_opted_out
from scholars.identity.person_summary import PersonSummary, summaries_of
from scholars.identity.staff_list import import_staff_list, replace_staff
from scholars.jobs.queue import request_build
from scholars.lookup.people import search_scholars
from scholars.models import Decision, Doubt, Scholar, StaffMember
from scholars.records import clean_text

CASES_A_PAGE = 10
DECISIONS_A_PAGE = 10
MATCHES = 12


class StaffListForm(forms.Form):
    file = forms.FileField(
        label="Staff list",
        help_text="CSV or xlsx with a name, and any of ORCID, e-mail and department. It replaces "
        "the present list. E-mail addresses are never shown.",
    )


class NameForm(ChangesOnly, forms.Form):
    name = forms.CharField(
        label="Name to show",
        required=False,
        max_length=200,
        help_text="Leave it empty to go by the staff list or their papers.",
    )

    def clean_name(self) -> str:
        return clean_text(self.cleaned_data["name"])


def name_form(scholar: Scholar, data: QueryDict | None = None) -> NameForm:
    return NameForm(data, initial={"name": scholar.chosen_name})


def opt_out_cases() -> list[tuple[PersonSummary, PersonSummary]]:
    """Each person who is kept out on a doubt, beside the one who asked for it."""
    doubtful = list(
        opt_outs.in_doubt().select_related("opted_out_with").order_by("pk")[:CASES_A_PAGE]
    )
    pairs = [(scholar, scholar.opted_out_with) for scholar in doubtful if scholar.opted_out_with]
    summaries = summaries_of([scholar for pair in pairs for scholar in pair])
    return [(summaries[scholar.pk], summaries[asker.pk]) for scholar, asker in pairs]


@staff_only
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    ours = Case(When(Q(first__ours=True) | Q(second__ours=True), then=0), default=1)
    doubts = Doubt.objects.filter(first__merged_into=None, second__merged_into=None)
    doubts = doubts.select_related("first", "second").order_by(ours, "-chance", "pk")
    page = Paginator(doubts, CASES_A_PAGE).get_page(request.GET.get("cases"))
    summaries = summaries_of([scholar for doubt in page for scholar in (doubt.first, doubt.second)])
    pairs = [(doubt, summaries[doubt.first_id], summaries[doubt.second_id]) for doubt in page]
    query = request.GET.get("q", "")
    decided = Paginator(Decision.objects.order_by("-pk"), DECISIONS_A_PAGE)
    context = {
        "opt_outs": opt_out_cases(),
        "page": page,
        "cases": [(doubt, (a, b), a.shared_co_authors(b)) for doubt, a, b in pairs],
        "decisions": decided.get_page(request.GET.get("decisions")),
        "query": query,
        "matches": search_scholars(query)[:MATCHES],
    }
    return render(request, "staff/people.html", context)


@staff_only
@require_safe
def person(request: HttpRequest, pk: int) -> HttpResponse:
    scholar = get_object_or_404(Scholar, pk=pk)
    if scholar.merged_into_id:
        return redirect("staff-person", scholar.merged_into_id)
    query = request.GET.get("q") or scholar.name
    others = list(search_scholars(query).exclude(pk=pk)[:MATCHES])
    summaries = summaries_of([scholar, *others])
    context = {"summary": summaries.pop(pk), "others": summaries.values(), "query": query}
    return render(request, "staff/person.html", context | {"form": name_form(scholar)})


@staff_only
@require_POST
def rename(request: HttpRequest, pk: int) -> HttpResponse:
    scholar = get_object_or_404(Scholar, pk=pk).current()
    form = name_form(scholar, request.POST)
    if not form.is_valid():
        messages.error(request, " ".join(map(str, form.errors["name"])))
    elif form.changes:
        decisions.choose_name(scholar, form.changes["name"])
        messages.success(request, "Saved. The name holds through imports and builds.")
    return redirect("staff-person", scholar.pk)


@staff_only
@require_POST
def decide(request: HttpRequest, first: int, second: int) -> HttpResponse:
    verdict = decisions.merge if "merge" in request.POST else decisions.keep_apart
    pair = [get_object_or_404(Scholar, pk=pk) for pk in (first, second)]
    if "doubt" in request.POST and (earlier := decisions.about_both(first, second)):
        messages.error(request, f"Nothing was changed, as this was decided meanwhile: {earlier}.")
        return redirect("staff-people")
    return carry_out(request, lambda: verdict(*pair))


@staff_only
@require_POST
def split(request: HttpRequest, pk: int) -> HttpResponse:
    scholar = get_object_or_404(Scholar, pk=pk)
    papers = [
        int(text) for text in request.POST.getlist("paper") if text.isdecimal() and len(text) < 18
    ]
    return carry_out(request, lambda: decisions.split(scholar, papers))


@staff_only
@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=pk)
    return carry_out(request, lambda: decisions.undo(decision))


@staff_only
@require_POST
def opt_out(request: HttpRequest, pk: int) -> HttpResponse:
    scholar = get_object_or_404(Scholar, pk=pk)
    if "doubt" not in request.POST:
        set_opted_out(scholar, "out" in request.POST)
        return redirect("staff-person", pk)
    if opt_outs.in_doubt().filter(pk=pk).exists():
        set_opted_out(scholar, "out" in request.POST)
    else:
        messages.error(request, f"Nothing was changed: the doubt about {scholar} is settled.")
    return redirect("staff-people")


def carry_out(request: HttpRequest, action: Callable[[], Decision | None]) -> HttpResponse:
    """Beat builds within a minute, so a run of decisions does not wait on a build each."""
    try:
        messages.success(
            request, f"{action() or 'Undone'}. Reading lists follow at the next build."
        )
    except decisions.Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("staff-people")


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def staff_list(request: HttpRequest) -> HttpResponse:
    form = StaffListForm(request.POST, request.FILES) if request.FILES else StaffListForm()
    newest = StaffMember.objects.aggregate(newest=Max("pk"))["newest"]
    if request.POST.get("remove", "") not in ("", str(newest)):
        messages.error(request, "Nothing was removed: the list has been replaced meanwhile.")
        return redirect("staff-list")
    if "remove" in request.POST:
        replace_staff([])
    if "remove" in request.POST or took_list(request, form):
        request_build()
        return redirect("staff-list")
    members = StaffMember.objects.select_related("scholar").defer("email").order_by("family", "pk")
    context = {
        "form": form,
        "newest": newest,
        "page": Paginator(members, 50).get_page(request.GET.get("members")),
        "with_papers": members.filter(scholar__paper_count__gt=0).count(),
    }
    return render(request, "staff/staff_list.html", context)


def took_list(request: HttpRequest, form: StaffListForm) -> bool:
    outcome = read_upload(form, import_staff_list)
    if not outcome:
        return False
    count, rejections = outcome
    messages.success(request, f"People on the list: {count:,}. They are matched at the build.")
    if rejections:
        shown = "; ".join(map(str, rejections[:10]))
        messages.error(request, f"Rows left out: {len(rejections):,} ({shown}).")
    return True

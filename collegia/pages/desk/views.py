"""The review desk: every review list is worked in the same way, and any decision can be undone.

A queue is a group of review lists on one subject.
"""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from collegia.pages.common.staff_access import staff_only
from collegia.pages.desk import duplicates, filing, history, reuse
from collegia.pages.desk.review_lists import Action, ReviewList
from scholars.works.editing import changing_records

QUEUES: dict[str, list[ReviewList]] = {
    "Duplicates": duplicates.REVIEW_LISTS,
    "Shared text": reuse.REVIEW_LISTS,
    "Filing and screening": filing.REVIEW_LISTS,
}
REVIEW_LISTS = {
    review_list.slug: (queue, review_list)
    for queue, review_lists in QUEUES.items()
    for review_list in review_lists
}
ITEMS_A_PAGE = 20
COUNTED = 500
CHANGED = "someone has answered or changed"


def review_list_called(slug: str) -> tuple[str, ReviewList]:
    if slug not in REVIEW_LISTS:
        raise Http404
    return REVIEW_LISTS[slug]


def count(review_list: ReviewList) -> int:
    return review_list.rows().order_by()[: COUNTED + 1].count()


def badge(number: int) -> str:
    return f"{COUNTED}+" if number > COUNTED else str(number or "")


def queue_links(waiting: dict[str, int]) -> list[tuple[str, str, str]]:
    """Each queue's name, the slug of its first review list, and how much waits in all of them."""
    links = []
    for name, review_lists in QUEUES.items():
        total = sum(waiting.get(review_list.slug, 0) for review_list in review_lists)
        links.append((name, review_lists[0].slug, badge(total)))
    return links


@staff_only
@require_safe
def desk(request: HttpRequest, slug: str = "") -> HttpResponse:
    waiting = {
        slug: count(review_list)
        for slug, (_, review_list) in REVIEW_LISTS.items()
        if review_list.awaits_staff
    }
    with_work = (name for name in waiting if waiting[name])
    first = next(iter(REVIEW_LISTS))
    queue, review_list = review_list_called(slug or next(with_work, first))
    page = Paginator(review_list.rows(), ITEMS_A_PAGE).get_page(request.GET.get("items"))
    counts = waiting | {other.slug: count(other) for other in QUEUES[queue] if other.shows_count}
    states = review_list.states([row.pk for row in page])
    context = {
        "queue": queue,
        "queues": queue_links(waiting),
        "review_list": review_list,
        "review_lists": [(other, badge(counts.get(other.slug, 0))) for other in QUEUES[queue]],
        "page": page,
        "items": review_list.items(list(page)),
        "states": states,
        "last": history.latest(request.session),
        **review_list.context(),
    }
    return render(request, "desk/desk.html", context)


@staff_only
@require_POST
def decide(request: HttpRequest, slug: str) -> HttpResponse:
    """A button names its action's key, and either its own row or none, for the ticked ones."""
    _, review_list = review_list_called(slug)
    key, _, own = request.POST.get("action", "").partition(":")
    action = next((action for action in review_list.actions if action.key == key), None)
    if action is None:
        raise Http404
    named = [own] if own else request.POST.getlist("pk")
    pks = [int(pk[:18]) for pk in named if pk.isdecimal()]
    chosen = {pk: review_list.verdict(action, pk, request.POST) for pk in pks}
    verdicts = {pk: verdict for pk, verdict in chosen.items() if verdict is not None}
    if not chosen:
        messages.error(request, "Tick some first.")
    elif len(verdicts) < len(chosen):
        messages.error(request, "Some lack a choice, and were left as they were.")
    if verdicts:
        carry_out(request, review_list, action, verdicts)
    page = request.POST.get("items", "")
    return redirect(reverse("desk", args=[slug]) + (f"?items={page}" if page.isdecimal() else ""))


def carry_out(
    request: HttpRequest, review_list: ReviewList, action: Action, verdicts: dict[int, str]
) -> None:
    with changing_records():
        pks = still_as_shown(review_list, list(verdicts), request.POST)
        before = review_list.decide({pk: verdicts[pk] for pk in pks}) if pks else {}
        after = review_list.states(before)
    if stale := len(verdicts) - len(pks):
        messages.error(
            request, f"Not decided: {items(stale)} that {CHANGED} since you saw the page."
        )
    if any(before[pk] != verdicts[pk] for pk in pks if pk in before):
        history.add(
            request.session, review_list.slug, f"{action.label} ({len(before)})", before, after
        )


def still_as_shown(review_list: ReviewList, pks: list[int], form: QueryDict) -> list[int]:
    """A form that does not say how a row stood, such as a script's, needs it only to be listed."""
    listed = review_list.decidable().filter(pk__in=pks).values_list("pk", flat=True)
    states = review_list.states(list(listed))
    return [pk for pk, state in states.items() if form.get(f"state-{pk}", state) == state]


@staff_only
@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    step = history.latest(request.session)
    if step is None or request.POST.get("step", step.id) != step.id:
        messages.error(request, "Nothing was undone: that page did not show your last decision.")
        return redirect("desk", step.review_list) if step else redirect("staff-desk")
    _, review_list = review_list_called(step.review_list)
    with changing_records():
        states = review_list.states([row.pk for row in step.rows])
        verdicts = {row.pk: row.replaced for row in step.rows if states.get(row.pk) == row.state}
        if verdicts:
            review_list.decide(verdicts)
    history.drop_latest(request.session)
    if verdicts:
        messages.success(request, f"Undone: {step.what}.")
    if stale := len(step.rows) - len(verdicts):
        messages.error(request, f"Not undone: {items(stale)} that {CHANGED} since your decision.")
    return redirect("desk", step.review_list)


def items(number: int) -> str:
    return f"{number} item{pluralize(number)}"

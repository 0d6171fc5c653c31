"""The review desk: every queue is worked in the same way, and every decision can be undone."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from collegia.pages.desk import duplicates, filing, reuse
from collegia.pages.desk.trays import Tray
from collegia.pages.staff.access import staff_only
from scholars.editing import changing_records

QUEUES: dict[str, list[Tray]] = {
    "Duplicates": duplicates.TRAYS,
    "Shared text": reuse.TRAYS,
    "Filing and screening": filing.TRAYS,
}
TRAYS = {tray.slug: (queue, tray) for queue, trays in QUEUES.items() for tray in trays}
ITEMS_A_PAGE = 20
UNDO_STEPS = 20
COUNTED = 500


def tray_called(slug: str) -> tuple[str, Tray]:
    if slug not in TRAYS:
        raise Http404
    return TRAYS[slug]


def badge(count: int) -> str:
    return f"{COUNTED}+" if count > COUNTED else str(count or "")


@staff_only
@require_safe
def desk(request: HttpRequest, slug: str = "") -> HttpResponse:
    waiting = {
        slug: tray.rows().order_by()[: COUNTED + 1].count()
        for slug, (_, tray) in TRAYS.items()
        if tray.awaits_staff
    }
    with_work = (name for name in waiting if waiting[name])
    queue, tray = tray_called(slug or next(with_work, next(iter(TRAYS))))
    page = Paginator(tray.rows(), ITEMS_A_PAGE).get_page(request.GET.get("items"))
    steps = request.session.get("desk", [])
    context = {
        "queue": queue,
        "queues": [
            (name, trays[0].slug, badge(sum(waiting.get(t.slug, 0) for t in trays)))
            for name, trays in QUEUES.items()
            if trays
        ],
        "tray": tray,
        "trays": [(other, badge(waiting.get(other.slug, 0))) for other in QUEUES[queue]],
        "page": page,
        "items": tray.items(list(page)),
        "last": steps[-1]["what"] if steps else "",
        **tray.context(),
    }
    return render(request, "desk/desk.html", context)


@staff_only
@require_POST
def decide(request: HttpRequest, slug: str) -> HttpResponse:
    """A button names its action's key, and either its own row or none, for the ticked ones."""
    _, tray = tray_called(slug)
    key, _, own = request.POST.get("action", "").partition(":")
    action = next((action for action in tray.actions if action.key == key), None)
    if action is None:
        raise Http404
    pks = [int(pk[:18]) for pk in ([own] if own else request.POST.getlist("pk")) if pk.isdecimal()]
    chosen = {pk: tray.verdict(action, pk, request.POST) for pk in pks}
    verdicts = {pk: verdict for pk, verdict in chosen.items() if verdict is not None}
    if len(verdicts) < len(chosen) or not chosen:
        lack = "Some lack a choice, and were left as they were." if chosen else "Tick some first."
        messages.error(request, lack)
    if verdicts:
        with changing_records():
            before = tray.decide(verdicts)
        step = {
            "tray": slug,
            "what": f"{action.label} ({len(before)})",
            "before": [*before.items()],
        }
        request.session["desk"] = [*request.session.get("desk", []), step][-UNDO_STEPS:]
    page = request.POST.get("items", "")
    return redirect(reverse("desk", args=[slug]) + (f"?items={page}" if page.isdecimal() else ""))


@staff_only
@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    if not (steps := request.session.get("desk")):
        return redirect("staff-desk")
    with changing_records():
        tray_called(steps[-1]["tray"])[1].decide(dict(steps[-1]["before"]))
    request.session["desk"] = steps[:-1]
    messages.success(request, f"Undone: {steps[-1]['what']}.")
    return redirect("desk", steps[-1]["tray"])

"""The tree of fields and topics, and the page of one of them."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.pages.public.phrase_graph import phrase_graph
from collegia.presenters.audience import Audience
from collegia.presenters.branches import Branch, branches
from collegia.presenters.charts import Trend, stacked
from keywords.models import Topic
from recommender.published.current import OpenBuild, current_build
from scholars.models import Paper, Scholar

PAPERS_A_PAGE = 15
MEMBERS_A_PAGE = 20


@require_safe
def tree(request: HttpRequest) -> HttpResponse:
    served = current_build()
    context: dict[str, Any] = {"served": served, "branches": branches(served) if served else []}
    fields = [field for field, _ in context["branches"] if field.trend]
    if fields:
        years = fields[0].trend.years
        totals = fields[0].trend.all_papers
        bands = stacked([field.trend for field in fields])
        context |= {"bands": zip(fields, bands, strict=True), "trend": Trend(years, totals, totals)}
    return render(request, "topics/tree.html", context)


@require_safe
def topic(request: HttpRequest, pk: int) -> HttpResponse:
    served = current_build()
    if served is None:
        raise Http404
    branch = Branch.find(served, pk)
    if branch is None:
        return gone(request, served, pk)
    if branch.pk != pk:
        return redirect("topic", branch.pk)

    paper_page = Paginator(branch.paper_pks(), PAPERS_A_PAGE).get_page(request.GET.get("papers"))
    audience = Audience.of(request)
    counts = branch.members(audience)
    member_page = Paginator(list(counts), MEMBERS_A_PAGE).get_page(request.GET.get("members"))
    members = Scholar.objects.researchers().in_order(list(member_page))
    context = {
        **branch.surroundings(),
        "graph": lambda: phrase_graph(branch.tier, branch.row),  # if the template has no cached one
        "paper_page": paper_page,
        "papers": Paper.objects.visible().in_order(list(paper_page)),
        "audience": audience,
        "member_page": member_page,
        "members": [(scholar, counts[scholar.pk]) for scholar in members],
    }
    return render(request, "topics/topic.html", context)


def gone(request: HttpRequest, served: OpenBuild, pk: int) -> HttpResponse:
    """Only a name that staff gave is shown: a label may have come from papers since withdrawn."""
    named = Topic.objects.exclude(name="").filter(hidden=False, merged_into=None)
    topic = get_object_or_404(named, pk=pk)
    nearest = Branch.find(served, topic.successor_id)
    context = {"topic": topic, "nearest": nearest.cards([nearest.row])[0] if nearest else None}
    # A topic comes back if its papers do, which a browser would not notice after a 410.
    return render(request, "topics/gone.html", context, status=404)

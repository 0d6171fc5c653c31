"""The tree of fields and topics, and the page of one of them."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from collegia.pages.phrase_graph import phrase_graph
from collegia.showing.audience import Audience
from collegia.showing.branches import Branch, branches
from collegia.showing.charts import Trend, stacked
from recommender.current import current_site
from scholars.models import Paper, Scholar

PAPERS_A_PAGE = 15
MEMBERS_A_PAGE = 20


@require_safe
def tree(request: HttpRequest) -> HttpResponse:
    site = current_site()
    context: dict[str, Any] = {"site": site, "branches": branches(site) if site else []}
    if fields := [field for field, _ in context["branches"] if field.trend]:
        years, totals = fields[0].trend.years, fields[0].trend.all_papers
        bands = stacked([field.trend for field in fields])
        context |= {"bands": zip(fields, bands, strict=True), "trend": Trend(years, totals, totals)}
    return render(request, "topics/tree.html", context)


@require_safe
def topic(request: HttpRequest, pk: int) -> HttpResponse:
    site = current_site()
    branch = Branch.find(site, pk) if site else None
    if branch is None:
        raise Http404
    if branch.pk != pk:
        return redirect("topic", branch.pk)

    paper_page = Paginator(branch.paper_pks(), PAPERS_A_PAGE).get_page(request.GET.get("papers"))
    audience = Audience.of(request)
    counts = branch.members(audience)
    member_page = Paginator(list(counts), MEMBERS_A_PAGE).get_page(request.GET.get("members"))
    members = Scholar.objects.researchers().in_order(list(member_page))
    context = {
        **branch.surroundings(),
        "graph": lambda: phrase_graph(branch.tier, branch.row),  # if the template has not kept it
        "paper_page": paper_page,
        "papers": Paper.objects.visible().in_order(list(paper_page)),
        "audience": audience,
        "member_page": member_page,
        "members": [(scholar, counts[scholar.pk]) for scholar in members],
    }
    return render(request, "topics/topic.html", context)

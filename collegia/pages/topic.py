"""The tree of fields and topics, and the page of one of them."""

from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.pages.audience import Audience
from collegia.pages.charts import Trend, stacked
from collegia.pages.phrase_graph import phrase_graph
from collegia.pages.topic_cards import TopicCard, field_cards, topic_cards
from keywords.models import Topic
from recommender.current import Site, current_site
from recommender.tree import Tier
from scholars.models import Paper, Scholar

NEIGHBOURS = 4
PAPERS_A_PAGE = 15
MEMBERS_A_PAGE = 20


def branches(site: Site, phrases: int = 3) -> list[tuple[TopicCard, list[TopicCard]]]:
    """Each field with its topics, the largest first."""
    rows = np.argsort(-site.tree.fields.papers, kind="stable").tolist()
    return [
        (field, topic_cards(site, site.tree.topics_in(row), phrases))
        for row, field in zip(rows, field_cards(site, rows), strict=True)
    ]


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
    stored, site = get_object_or_404(Topic.objects.defer("phrases"), pk=pk), current_site()
    if site is None:
        raise Http404
    tree = site.tree
    tier = tree.fields if stored.is_field else tree.topics
    if (row := tier.rows.get(pk)) is None:
        is_found = pk in site.as_found.rows
        if heir := stored.merged_into_id if is_found else stored.successor_id:
            return redirect("topic", heir)
        raise Http404

    corpus, topics = site.build.corpus, tier.communities.topics
    rows = topics.papers(row)
    papers = Paginator(corpus.papers.keys(rows[~corpus.outside[rows]]), PAPERS_A_PAGE)
    paper_page = papers.get_page(request.GET.get("papers"))
    cards = field_cards if stored.is_field else topic_cards
    context = {
        "topic": cards(site, [row])[0],
        "graph": site.remembered(("phrase graph", pk), lambda: phrase_graph(tier, row)),
        "paper_page": paper_page,
        "papers": Paper.objects.visible().in_order(list(paper_page)),
        "neighbours": cards(site, topics.next_to([row], NEIGHBOURS)),
        **community(request, tier, row),
    }
    if stored.is_field:
        context["parts"] = topic_cards(site, tree.topics_in(row))
    else:
        context["field"] = field_cards(site, [tree.field_of[row]])[0]
    return render(request, "topics/topic.html", context)


def community(request: HttpRequest, tier: Tier, row: int) -> dict[str, Any]:
    corpus = tier.build.corpus
    people, paper_counts = tier.communities.roll(row, corpus.written)
    counts = dict(zip(corpus.people.keys(people), paper_counts.tolist(), strict=True))
    audience = Audience.of(request)
    if audience.has_staff_list:
        shown = set(audience.people().values_list("pk", flat=True))
        counts = {pk: count for pk, count in counts.items() if pk in shown}
    page = Paginator(list(counts), MEMBERS_A_PAGE).get_page(request.GET.get("members"))
    members = Scholar.objects.researchers().in_order(list(page))
    return {
        "audience": audience,
        "member_page": page,
        "members": [(scholar, counts[scholar.pk]) for scholar in members],
    }


def whereabouts(site: Site, person: int) -> dict[str, Any]:
    """Where in the tree a researcher's papers lie, and the topics next door."""
    tree, topics = site.tree, site.build.shown.topics
    of_papers = topics.of_paper[site.build.corpus.papers_of(person)]
    papers = np.bincount(of_papers[of_papers >= 0], minlength=len(topics))
    own = site.build.shown.of_person(person)
    by_field: dict[int, list[tuple[TopicCard, int]]] = {}
    for row, card in zip(own, topic_cards(site, own, phrases=0), strict=True):
        by_field.setdefault(tree.field_of[row], []).append((card, int(papers[row])))
    return {
        "places": list(zip(field_cards(site, by_field), by_field.values(), strict=True)),
        "next_door": topic_cards(site, topics.next_to(own, NEIGHBOURS), phrases=0),
    }

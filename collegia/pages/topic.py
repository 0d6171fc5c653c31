"""The tree of fields and topics, and the page of one of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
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


@dataclass(frozen=True)
class Branch:
    """A topic or a field of the site."""

    site: Site
    is_field: bool
    row: int

    @classmethod
    def find(cls, site: Site, pk: int | None) -> "Branch | None":
        """The one with this id, or the one that has taken its place."""
        tried = set()
        while pk and pk not in tried:
            for is_field, tier in ((False, site.tree.topics), (True, site.tree.fields)):
                if pk in tier.rows:
                    return cls(site, is_field, tier.rows[pk])
            tried.add(pk)
            heir = "merged_into" if pk in site.as_found.rows else "successor"
            pk = Topic.objects.filter(pk=pk).values_list(heir, flat=True).first()
        return None

    @property
    def tier(self) -> Tier:
        return self.site.tree.fields if self.is_field else self.site.tree.topics

    @property
    def pk(self) -> int:
        return self.tier.ids[self.row]

    def cards(self, rows: Iterable[int]) -> list[TopicCard]:
        return (field_cards if self.is_field else topic_cards)(self.site, rows)

    def surroundings(self) -> dict[str, Any]:
        """Its own card, its neighbours', and those of its parts or of its field."""
        site, row = self.site, self.row
        return {
            "topic": self.cards([row])[0],
            "neighbours": self.cards(self.tier.communities.topics.next_to([row], NEIGHBOURS)),
            "parts": topic_cards(site, site.tree.topics_in(row)) if self.is_field else [],
            "field": None if self.is_field else field_cards(site, [site.tree.field_of[row]])[0],
        }

    def paper_pks(self) -> list[int]:
        corpus, rows = self.site.build.corpus, self.tier.communities.topics.papers(self.row)
        return corpus.papers.keys(rows[~corpus.outside[rows]])

    def members(self, audience: Audience) -> dict[int, int]:
        """How many papers each has on it, by scholar's pk, the most first."""
        corpus = self.site.build.corpus
        people, paper_counts = self.tier.communities.roll(self.row, corpus.written)
        counts = dict(zip(corpus.people.keys(people), paper_counts.tolist(), strict=True))
        if not audience.has_staff_list:
            return counts
        shown = set(audience.people().values_list("pk", flat=True))
        return {pk: count for pk, count in counts.items() if pk in shown}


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
        "graph": branch.site.remembered(
            ("phrase graph", pk), lambda: phrase_graph(branch.tier, branch.row)
        ),
        "paper_page": paper_page,
        "papers": Paper.objects.visible().in_order(list(paper_page)),
        "audience": audience,
        "member_page": member_page,
        "members": [(scholar, counts[scholar.pk]) for scholar in members],
    }
    return render(request, "topics/topic.html", context)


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

"""Routes for fields, topics and their communities."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router
from pydantic import BaseModel

from collegia.api.common.lookups import Among, find_branch, required_build
from collegia.api.common.paging import Page, Paging, by_place
from collegia.api.common.rates import costly
from collegia.api.common.schemas import PaperSummary, PersonSummary, TopicSummary, visible_papers
from collegia.presenters.branches import branches
from collegia.presenters.topic_cards import topic_cards
from keywords.numerics.matrices import top
from scholars.models import Scholar

router = Router(tags=["Topics"])


class FieldOfTopics(TopicSummary):
    topics: list[TopicSummary]


class YearCount(BaseModel):
    year: int
    papers: int


class TopicInFull(TopicSummary):
    field: TopicSummary | None = Field(description="Null if this is a field.")
    topics: list[TopicSummary] = Field(description="Empty unless this is a field.")
    neighbours: list[TopicSummary]
    trend: list[YearCount]


class Member(BaseModel):
    person: PersonSummary
    papers: int = Field(description="How many of theirs are on the topic.")


@router.get("/fields", response=Page[FieldOfTopics])
def list_fields(request: HttpRequest, paging: Query[Paging]) -> Any:
    """The fields, each with its topics, the largest first."""
    fields = [
        FieldOfTopics(**dict(TopicSummary.of(field)), topics=list(map(TopicSummary.of, topics)))
        for field, topics in branches(required_build())
    ]
    return by_place(request, paging, range(len(fields)), lambda page: [fields[n] for n in page])


@router.get("/topics", response=Page[TopicSummary])
def list_topics(request: HttpRequest, paging: Query[Paging]) -> Any:
    """The topics, the largest first."""
    served = required_build()
    rows = top(served.tree.topics.papers, len(served.topic_ids), above=-1).tolist()
    return by_place(
        request, paging, rows, lambda page: map(TopicSummary.of, topic_cards(served, page))
    )


@router.get("/topics/{int:id}", response=TopicInFull)
def get_topic(request: HttpRequest, id: int) -> TopicInFull:
    """One topic or field. The id of one that is gone gives the one that took its place."""
    branch = find_branch(id)
    cards = branch.surroundings()
    card = replace(cards["topic"], phrases=branch.tier.phrases[branch.row])
    trend = card.trend
    return TopicInFull(
        **dict(TopicSummary.of(card)),
        field=cards["field"] and TopicSummary.of(cards["field"]),
        topics=list(map(TopicSummary.of, cards["parts"])),
        neighbours=list(map(TopicSummary.of, cards["neighbours"])),
        trend=[
            YearCount(year=year, papers=papers)
            for year, papers in zip(trend.years.tolist(), trend.papers.tolist(), strict=True)
        ],
    )


@router.get("/topics/{int:id}/papers", response=Page[PaperSummary])
def list_papers_of_topic(request: HttpRequest, id: int, paging: Query[Paging]) -> Any:
    """The university's papers on a topic or field, in the order of its page."""
    return by_place(request, paging, find_branch(id).paper_pks(), visible_papers)


@router.get("/topics/{int:id}/people", response=Page[Member])
@costly
def list_community(request: HttpRequest, id: int, asked: Query[Among]) -> Any:
    """The community of a topic or field, those with most papers on it first."""
    counts = find_branch(id).members(asked.audience(request))

    def members(pks: list[int]) -> list[Member]:
        people = Scholar.objects.researchers().in_order(pks)
        return [Member(person=PersonSummary.of(one), papers=counts[one.pk]) for one in people]

    return by_place(request, asked, list(counts), members)

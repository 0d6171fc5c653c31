"""Routes to list, find and read researchers."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router
from pydantic import BaseModel

from collegia.api.common.lookups import Among, Cleaned, find_person
from collegia.api.common.paging import Page, Paging, by_id, by_place
from collegia.api.common.rates import costly
from collegia.api.common.schemas import PaperSummary, PersonSummary, TopicSummary, visible_papers
from collegia.presenters.researchers import affiliation_of, network_facts, papers_by
from collegia.presenters.topic_cards import topic_cards
from recommender.published.current import current_build
from recommender.searching.results import MAX_RESULTS
from scholars.lookup.people import search_scholars
from scholars.models import Scholar

router = Router(tags=["People"])


class Centrality(BaseModel):
    degree: int
    betweenness: float
    closeness: float
    estimated: bool = Field(description="Whether the last two come from a sample.")


class PersonInFull(PersonSummary):
    affiliation: str
    topics: list[TopicSummary] = Field(description="Their communities, the closest first.")
    centrality: Centrality | None = Field(description="Null until the next build.")


class Named(Among):
    q: Annotated[str, Field(max_length=200, description="A name, or parts of one."), Cleaned]


class InRole(Paging):
    role: Literal["author", "advisor"] = "author"


@router.get("/people", response=Page[PersonSummary])
def list_people(request: HttpRequest, asked: Query[Among]) -> Any:
    """Every researcher, by id."""
    return by_id(request, asked, asked.audience(request).people(), PersonSummary.of)


@router.get("/people/search", response=Page[PersonSummary])
@costly
def search_people(request: HttpRequest, asked: Query[Named]) -> Any:
    """Up to 200 researchers by name, the best match first."""
    found = search_scholars(asked.q, asked.audience(request).people())
    pks = list(found.values_list("pk", flat=True)[:MAX_RESULTS])
    return by_place(
        request, asked, pks, lambda page: map(PersonSummary.of, Scholar.objects.in_order(page))
    )


@router.get("/people/{int:id}", response=PersonInFull)
def get_person(request: HttpRequest, id: int) -> PersonInFull:
    """One researcher. The id of someone who was merged gives the person that they are now."""
    scholar = find_person(id)
    served = current_build()
    row = served.build.corpus.people.find(scholar.pk) if served else None
    topics = []
    centrality = None
    if served and row is not None:
        topics = topic_cards(served, served.build.shown.of_person(row))
        centrality = network_facts(served, row)["centrality"]
    return PersonInFull(
        **dict(PersonSummary.of(scholar)),
        affiliation=affiliation_of(scholar),
        topics=list(map(TopicSummary.of, topics)),
        centrality=centrality,
    )


@router.get("/people/{int:id}/papers", response=Page[PaperSummary])
def list_papers_of_person(request: HttpRequest, id: int, asked: Query[InRole]) -> Any:
    """What someone wrote or supervised, the newest first."""
    papers = papers_by(find_person(id), advisor=asked.role == "advisor")
    return by_place(request, asked, list(papers.values_list("pk", flat=True)), visible_papers)

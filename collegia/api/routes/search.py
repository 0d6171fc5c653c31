"""Routes to search for papers and for experts."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from collegia.api.common.lookups import Cleaned, Year, required_build
from collegia.api.common.paging import MAX_LIMIT, Page, Paging, by_place
from collegia.api.common.rates import costly
from collegia.api.common.schemas import PaperSummary, PersonSummary, TopicSummary
from collegia.presenters.lengths import EXPERTS
from collegia.presenters.topic_cards import topic_cards
from recommender.searching import results
from recommender.searching.algorithms.experts import CONFLICT_YEARS
from recommender.searching.filters import Filters
from recommender.searching.people import people_and_strangers
from recommender.searching.reviewers import MAX_AUTHORS, MAX_TEXT, find_experts

router = Router(tags=["Search"])


class Search(Paging):
    q: Annotated[str, Field(min_length=1, max_length=results.MAX_QUERY), Cleaned]
    since: Year | None = None
    until: Year | None = None
    topic: int | None = Field(None, ge=1, description="The id of a topic or field.")
    ours: bool = Field(False, description="Leave out papers from outside the university.")


class Hit(BaseModel):
    paper: PaperSummary
    score: float
    snippet: str
    by_meaning: bool = Field(description="Whether it shares no word with the query.")

    @staticmethod
    def of(hit: results.Hit) -> "Hit":
        snippet = "".join(piece.text for piece in hit.snippet)
        paper = PaperSummary.of(hit.paper)
        return Hit(paper=paper, score=hit.score, snippet=snippet, by_meaning=hit.by_meaning)


class Found(Page[Hit]):
    people: list[PersonSummary]
    topics: list[TopicSummary]


class Abstract(Schema):
    text: Annotated[str, Field(min_length=1, max_length=MAX_TEXT), Cleaned]
    authors: list[Annotated[str, Field(max_length=500), Cleaned]] = Field(
        [], max_length=MAX_AUTHORS, description="Names or ORCIDs of those to leave out."
    )
    years: int = Field(
        CONFLICT_YEARS, ge=0, le=100, description="For how long their co-authors are left out too."
    )
    everyone: bool = Field(False, description="Include co-authors who work elsewhere.")
    limit: int = Field(EXPERTS, ge=1, le=MAX_LIMIT)


class Expert(BaseModel):
    person: PersonSummary
    score: float
    evidence: list[PaperSummary]


class Experts(BaseModel):
    experts: list[Expert]
    left_out: list[PersonSummary] = Field(description="Those whom “authors” named.")
    unknown: list[str] = Field(description="The “authors” that name no one here.")


@router.get("/search", response=Found)
@costly
def search(request: HttpRequest, asked: Query[Search]) -> Any:
    """Up to 200 papers by words, meaning, title, author or DOI, and the closest people and
    topics."""
    served = required_build()
    found = results.search(
        served, asked.q, Filters(asked.since, asked.until, asked.topic, asked.ours)
    )
    return {
        **by_place(request, asked, list(found.scores), lambda page: map(Hit.of, found.hits(page))),
        "people": list(map(PersonSummary.of, found.people)),
        "topics": list(map(TopicSummary.of, topic_cards(served, found.topics))),
    }


@router.post("/experts", response=Experts)
@costly
def search_experts(request: HttpRequest, body: Abstract) -> Experts:
    """Who knows the subject of a text. It is sent by POST to stay out of logs, and is not kept."""
    served = required_build()
    left_out, unknown = people_and_strangers(served.build.corpus, body.authors)
    pks = [scholar.pk for scholar in left_out]
    found = find_experts(served, body.text, pks, body.years, body.limit, everyone=body.everyone)
    experts = [
        Expert(
            person=PersonSummary.of(one), score=score, evidence=list(map(PaperSummary.of, papers))
        )
        for one, score, papers in found
    ]
    return Experts(experts=experts, left_out=list(map(PersonSummary.of, left_out)), unknown=unknown)

"""Routes to list, look up and read papers."""

from typing import Annotated, Any

from django.http import Http404, HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from collegia.api.common.lookups import Cleaned, find_paper, required_build
from collegia.api.common.paging import MAX_LIMIT, Page, Paging, by_id
from collegia.api.common.rates import costly
from collegia.api.common.schemas import PaperSummary, TopicSummary
from collegia.presenters.topic_cards import topic_of_paper
from recommender.feeds.related import RELATED, related_to
from recommender.published.current import current_build
from recommender.published.keyphrases import keyphrases_of
from scholars.lookup.papers import byline_of, with_identifier, works_of
from scholars.models import Paper
from scholars.models.papers import PaperQuerySet

router = Router(tags=["Papers"])
AS_RECORDED = ("abstract", "date", "volume", "issue", "pages", "language", "keywords", "subjects")


class Author(BaseModel):
    name: str
    person: int | None = Field(description="Their id, if they have a page.")


class PaperInFull(PaperSummary):
    byline: list[Author]
    advisors: list[str]
    abstract: str
    date: str
    volume: str
    issue: str
    pages: str
    language: str
    keywords: list[str]
    subjects: list[str]
    keyphrases: list[str] = Field(description="The best first. Empty until the next build.")
    topic: TopicSummary | None


class Listing(Paging):
    derived: bool = Field(
        False, description="Also list outside works known only from references or OpenAlex."
    )


class Lookup(Paging):
    id: Annotated[str, Field(max_length=1000, description="A DOI or handle, or its link."), Cleaned]


class HowMany(Schema):
    limit: int = Field(RELATED, ge=1, le=MAX_LIMIT)


def summaries(request: HttpRequest, paging: Paging, papers: PaperQuerySet) -> dict[str, Any]:
    unused = ("abstract", "references", "identifiers")
    return by_id(request, paging, papers.defer(*unused), PaperSummary.of)


@router.get("/papers", response=Page[PaperSummary])
def list_papers(request: HttpRequest, asked: Query[Listing]) -> Any:
    """Every paper of which the site has a record, by id."""
    papers = Paper.objects.visible()
    return summaries(request, asked, papers if asked.derived else papers.recorded())


@router.get("/papers/lookup", response=Page[PaperSummary], openapi_extra={"responses": {404: {}}})
def look_up_papers(request: HttpRequest, asked: Query[Lookup]) -> Any:
    """The papers with a DOI or handle. There may be several, as chapters share a book's DOI."""
    works = works_of(with_identifier(asked.id))
    if not works.exists():
        raise Http404("No paper has this DOI or handle.")
    return summaries(request, asked, works)


@router.get("/papers/{int:id}", response=PaperInFull)
def get_paper(request: HttpRequest, id: int) -> PaperInFull:
    """One paper. The id of a copy gives the work that it is folded into."""
    paper = find_paper(id)
    served = current_build()
    row = served.build.corpus.papers.find(paper.pk) if served else None
    topics = []
    if served and row is not None:
        topics = topic_of_paper(served, row)
    return PaperInFull(
        **dict(PaperSummary.of(paper)),
        **{name: getattr(paper, name) for name in AS_RECORDED},
        byline=[Author(name=name, person=pk) for name, pk in byline_of(paper)],
        advisors=paper.advisor_names,
        keyphrases=keyphrases_of(served, paper),
        topic=TopicSummary.of(topics[0]) if topics else None,
    )


@router.get("/papers/{int:id}/related", response=list[PaperSummary])
@costly
def list_related_papers(request: HttpRequest, id: int, asked: Query[HowMany]) -> Any:
    """The papers most like one, the closest first."""
    return list(map(PaperSummary.of, related_to(required_build(), find_paper(id).pk, asked.limit)))

"""What several routes answer with. Only the fields that are named here can ever leave the site."""

from typing import Literal

from pydantic import BaseModel, Field

from collegia.presenters.topic_cards import TopicCard
from recommender.feeds.recommendations import with_papers
from recommender.feeds.wording import Recommendation, Words
from scholars.models import Paper, Scholar
from scholars.models.urls import address_of


class PaperSummary(BaseModel):
    id: int
    title: str
    authors: list[str]
    year: int | None
    type: str
    venue: str
    doi: str
    link: str = Field(description="Where to read it, if the record says.")
    page: str = Field(description="The path of its page on this site.")
    retracted: bool
    outside: bool = Field(description="Whether it is from outside the university.")

    @staticmethod
    def of(paper: Paper) -> "PaperSummary":
        return PaperSummary(
            id=paper.pk,
            title=paper.title,
            authors=paper.author_names,
            year=paper.year,
            type=paper.type,
            venue=paper.venue,
            doi=paper.doi,
            link=paper.link,
            page=paper.get_absolute_url(),
            retracted=paper.is_retracted,
            outside=paper.outside,
        )


def visible_papers(pks: list[int]) -> list[PaperSummary]:
    return list(map(PaperSummary.of, Paper.objects.visible().in_order(pks)))


class PersonSummary(BaseModel):
    id: int
    name: str
    orcid: str
    department: str
    ours: bool = Field(description="False for those who are not on the staff list, if any.")
    papers: int
    page: str

    @staticmethod
    def of(scholar: Scholar) -> "PersonSummary":
        return PersonSummary(
            id=scholar.pk,
            name=scholar.name,
            orcid=scholar.orcid,
            department=scholar.department,
            ours=scholar.ours,
            papers=scholar.paper_count,
            page=scholar.get_absolute_url(),
        )


class TopicSummary(BaseModel):
    """A topic, or a field of topics."""

    id: int
    label: str
    phrases: list[str]
    papers: int
    people: int
    page: str

    @staticmethod
    def of(card: TopicCard) -> "TopicSummary":
        return TopicSummary(
            id=card.pk,
            label=card.label,
            phrases=card.phrases,
            papers=card.papers,
            people=card.people,
            page=address_of("topic", card.pk),
        )


class Mention(BaseModel):
    kind: Literal["paper", "researcher", "topic", "phrase"]
    id: int | None
    text: str


class Reason(BaseModel):
    text: str
    mentions: list[Mention]


class Suggestion(BaseModel):
    paper: PaperSummary
    score: float = Field(description="Comparable within one list only.")
    reasons: list[Reason]


def suggestions(feed: list[Recommendation]) -> list[Suggestion]:
    return [
        Suggestion(
            paper=PaperSummary.of(paper),
            score=found.score,
            reasons=list(map(reason, found.sentences, found.reasons)),
        )
        for paper, found in with_papers(feed)
    ]


def reason(sentence: str, pieces: list[Words]) -> Reason:
    mentions = [{"kind": kind, "id": pk, "text": text} for text, kind, pk in pieces if kind]
    return Reason.model_validate({"text": sentence, "mentions": mentions})

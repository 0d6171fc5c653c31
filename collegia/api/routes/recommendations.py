"""Routes for public reading lists and a reader's own feed."""

from datetime import UTC, datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import AwareDatetime, BaseModel

from collegia.api.common.access import Token, owner
from collegia.api.common.lookups import find_person, required_build
from collegia.api.common.rates import costly
from collegia.api.common.schemas import PaperSummary, Suggestion, suggestions
from collegia.presenters.lengths import FROM_COMMUNITY, OWN_FEED, PERSONAL
from recommender.feeds.recommendations import personal_and_community
from recommender.personal.new_citations import described, newly_citing
from recommender.personal.own_feed import OwnFeed
from recommender.personal.visits import EARLIEST, last_visit
from recommender.ranking.authors import By

router = Router(tags=["Recommendations"])
LONGEST = 50


class Whose(Schema):
    by: By = Field(
        By.ANYONE, description="Whose papers to list. Strangers are all but one's co-authors."
    )


class Lengths(Whose):
    personal: int = Field(PERSONAL, ge=1, le=LONGEST, description="The most papers in that list.")
    community: int = Field(FROM_COMMUNITY, ge=1, le=LONGEST, description="Likewise.")


class ReadingLists(BaseModel):
    personal: list[Suggestion]
    community: list[Suggestion]


class Tab(Whose):
    tab: Literal["for-you", "new", "communities"] = "for-you"
    limit: int = Field(OWN_FEED, ge=1, le=LONGEST)


class Since(Whose):
    since: AwareDatetime | None = Field(
        None,
        description="The “until” of an earlier answer. By default, the last visit.",
    )
    limit: int = Field(OWN_FEED, ge=1, le=LONGEST, description="The most new papers.")


class Citation(BaseModel):
    paper: PaperSummary
    cites: list[PaperSummary] = Field(description="The owner's papers that it newly cites.")
    seen: datetime


class News(BaseModel):
    since: str | None = Field(description="Null if none was given and there has been no visit.")
    until: str = Field(description="Send it as “since” next time, to get nothing twice.")
    papers: list[Suggestion]
    citations: list[Citation]


@router.get("/people/{int:id}/recommendations", response=ReadingLists)
@costly
def get_reading_lists(request: HttpRequest, id: int, lengths: Query[Lengths]) -> ReadingLists:
    """Someone's reading list and community list. Their private feedback has no part in them."""
    served = required_build()
    row = served.build.corpus.people.find(find_person(id).pk)
    if row is None:
        return ReadingLists(personal=[], community=[])
    personal, community = personal_and_community(
        served, row, lengths.personal, lengths.community, lengths.by
    )
    return ReadingLists(personal=suggestions(personal), community=suggestions(community))


@router.get("/me/feed", response=list[Suggestion], auth=Token())
@costly
def get_own_feed(request: HttpRequest, asked: Query[Tab]) -> list[Suggestion]:
    """The private feed of the token's owner."""
    own_feed = OwnFeed(required_build(), owner(request))
    match asked.tab:
        case "new":
            return suggestions(own_feed.recent(asked.limit, asked.by))
        case "communities":
            return suggestions(own_feed.from_communities(asked.limit, asked.by))
    return suggestions(own_feed.for_you(asked.limit, by=asked.by))


@router.get("/me/news", response=News, auth=Token())
@costly
def get_news(request: HttpRequest, asked: Query[Since]) -> News:
    """New papers for the token's owner, and who has newly cited theirs. To ask is not a visit."""
    own_feed = OwnFeed(required_build(), owner(request))
    until = own_feed.served.published
    visit = last_visit(own_feed.reader)
    since = asked.since or (visit.build_published if visit else None)
    if since is None:
        return News(since=None, until=exactly(until), papers=[], citations=[])
    since = min(max(since, EARLIEST), until)
    return News(
        since=exactly(since),
        until=exactly(until),
        papers=suggestions(own_feed.new_since(since, asked.limit, by=asked.by)),
        citations=[
            Citation(
                paper=PaperSummary.of(paper), cites=list(map(PaperSummary.of, cited)), seen=seen
            )
            for paper, cited, seen in described(newly_citing(own_feed, since))
        ],
    )


def exactly(time: datetime) -> str:
    """JSON's usual form drops the microseconds, and the same news would then come again."""
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")

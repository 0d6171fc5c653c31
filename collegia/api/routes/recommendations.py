"""Routes for public reading lists and a reader's own feed."""

from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from collegia.api.common.access import Token, owner
from collegia.api.common.lookups import find_person, required_build
from collegia.api.common.rates import costly
from collegia.api.common.schemas import Suggestion, suggestions
from collegia.presenters.lengths import FROM_COMMUNITY, OWN_FEED, PERSONAL
from recommender.feeds.recommendations import personal_and_community
from recommender.personal.own_feed import OwnFeed

router = Router(tags=["Recommendations"])
LONGEST = 50


class Lengths(Schema):
    personal: int = Field(PERSONAL, ge=1, le=LONGEST, description="The most papers in that list.")
    community: int = Field(FROM_COMMUNITY, ge=1, le=LONGEST, description="Likewise.")


class ReadingLists(BaseModel):
    personal: list[Suggestion]
    community: list[Suggestion]


class Tab(Schema):
    tab: Literal["for-you", "new", "communities"] = "for-you"
    limit: int = Field(OWN_FEED, ge=1, le=LONGEST)


@router.get("/people/{int:id}/recommendations", response=ReadingLists)
@costly
def get_reading_lists(request: HttpRequest, id: int, lengths: Query[Lengths]) -> ReadingLists:
    """The two lists on someone's public page. What they save, hide or open has no part in them."""
    served = required_build()
    row = served.build.corpus.people.find(find_person(id).pk)
    if row is None:
        return ReadingLists(personal=[], community=[])
    personal, community = personal_and_community(served, row, lengths.personal, lengths.community)
    return ReadingLists(personal=suggestions(personal), community=suggestions(community))


@router.get("/me/feed", response=list[Suggestion], auth=Token())
@costly
def get_own_feed(request: HttpRequest, asked: Query[Tab]) -> list[Suggestion]:
    """The private feed of the token's owner."""
    own_feed = OwnFeed(required_build(), owner(request))
    match asked.tab:
        case "new":
            return suggestions(own_feed.new_lately(asked.limit))
        case "communities":
            return suggestions(own_feed.from_communities(asked.limit))
    return suggestions(own_feed.for_you(asked.limit))

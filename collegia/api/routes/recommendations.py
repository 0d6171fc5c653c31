from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from collegia.api.access import Token, owner
from collegia.api.finding import built_site, find_person
from collegia.api.rates import costly
from collegia.api.shapes import Suggestion, suggestions
from collegia.showing.lengths import FROM_COMMUNITY, OWN_FEED, PERSONAL
from recommender.feeds import personal_and_community
from recommender.reading.own_feed import OwnFeed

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
    site = built_site()
    row = site.build.corpus.people.find(find_person(id).pk)
    if row is None:
        return ReadingLists(personal=[], community=[])
    personal, community = personal_and_community(site, row, lengths.personal, lengths.community)
    return ReadingLists(personal=suggestions(personal), community=suggestions(community))


@router.get("/me/feed", response=list[Suggestion], auth=Token())
@costly
def get_own_feed(request: HttpRequest, asked: Query[Tab]) -> list[Suggestion]:
    """The private feed of the token's owner."""
    own_feed = OwnFeed(built_site(), owner(request))
    match asked.tab:
        case "new":
            return suggestions(own_feed.new_lately(asked.limit))
        case "communities":
            return suggestions(own_feed.from_communities(asked.limit))
    return suggestions(own_feed.for_you(asked.limit))

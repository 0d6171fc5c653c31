"""What every row of a list repeats. As templates, these took a third of a feed's time."""

from html import escape
from typing import TYPE_CHECKING

from django import template
from django.utils.safestring import SafeString

from scholars.models import Paper
from scholars.models.descriptions import written_name
from scholars.models.urls import address_of

if TYPE_CHECKING:  # commands that render nothing load this too
    from recommender.feeds.wording import Words

SHOWN_AUTHORS = 4
VENUE_CHARACTERS = 70

register = template.Library()
register.filter("address", address_of)


@register.filter
def imprint(paper: Paper) -> SafeString:
    """Its first authors, venue and year."""
    names = ", ".join(map(written_name, paper.authors[:SHOWN_AUTHORS]))
    more = len(paper.authors) - SHOWN_AUTHORS
    if more > 0:
        names += f" and {more} more"
    venue = paper.venue
    if len(venue) > VENUE_CHARACTERS:
        venue = venue[: VENUE_CHARACTERS - 1] + "…"
    parts = (escape(names), venue and f"<i>{escape(venue)}</i>", paper.year)
    return SafeString("".join(f"<span>{part}</span>" for part in parts if part))


@register.filter
def linked(reason: list["Words"]) -> SafeString:
    def markup(words: "Words") -> str:
        text = f"<bdi>{escape(words.text)}</bdi>" if words.kind else escape(words.text)
        return f'<a href="{address_of(words.kind, words.pk)}">{text}</a>' if words.pk else text

    return SafeString("".join(map(markup, reason)))

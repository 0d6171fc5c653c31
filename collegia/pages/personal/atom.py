"""A reader's feed in the Atom format."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from collegia.accounts.admission import full_address
from recommender.feeds.recommendations import with_papers
from recommender.models import Reader
from recommender.personal.new_citations import described, newly_citing
from recommender.personal.own_feed import OwnFeed
from recommender.published.arrivals import arrival_times
from recommender.published.current import current_build
from scholars.models import Paper

PAPERS = 30
NEW_PAPERS = 15  # of those, at most
CITATIONS = 30
NEWS_FOR = timedelta(days=30)


class Entry(NamedTuple):
    paper: Paper
    title: str
    updated: datetime
    note: str = ""
    id_ending: str = ""


@login_not_required
@never_cache
@require_safe
def atom(request: HttpRequest, token: str) -> HttpResponse:
    """The reader's feed, for whoever has its address. It leaves out reasons, which would show
    what they have saved and opened."""
    readers = Reader.objects.select_related("user", "scholar")
    reader = get_object_or_404(readers, feed_token=token, user__is_active=True)
    feed = Atom1Feed(
        "Collegia: papers for you",
        full_address(request, reverse("feed")),
        "",
        author_name="Collegia",
    )
    if served := current_build():
        for paper, title, updated, note, id_ending in entries(OwnFeed(served, reader)):
            link = full_address(request, paper.get_absolute_url())
            imprint = ", ".join(filter(None, [paper.venue, str(paper.year or "")]))
            parts = [note, ", ".join(paper.author_names[:10]), imprint, paper.abstract]
            summary = format_html_join("", "<p>{}</p>", ([part] for part in parts if part))
            feed.add_item(title, link, summary, unique_id=link + id_ending, updateddate=updated)
    response = HttpResponse(content_type=feed.content_type, headers={"X-Robots-Tag": "noindex"})
    feed.write(response, "utf-8")
    return response


def entries(own_feed: OwnFeed) -> Iterator[Entry]:
    """New citations, new papers, and then the best of the rest. No build changes an entry's time,
    or a news app would show it as unread again."""
    since = own_feed.served.published - NEWS_FOR
    citations = described(newly_citing(own_feed, since)[:CITATIONS])
    for paper, cited, seen in citations:
        note = "Cites your " + " and your ".join(f"“{own.title}”" for own in cited)
        yield Entry(paper, f"Cites you: {paper.title}", seen, note, "#cites-you")

    citing = [citation.paper.pk for citation in citations]
    listed = with_papers(own_feed.new_first(since, NEW_PAPERS, PAPERS, citing).both)
    arrived = arrival_times([paper.pk for paper, _ in listed])
    for paper, _ in listed:
        yield Entry(paper, paper.title, arrived.get(paper.pk, own_feed.reader.user.date_joined))

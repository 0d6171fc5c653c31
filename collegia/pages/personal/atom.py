"""A reader's feed in the Atom format."""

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
from recommender.personal.own_feed import OwnFeed
from recommender.published.current import current_build

PAPERS = 30


@login_not_required
@never_cache
@require_safe
def atom(request: HttpRequest, token: str) -> HttpResponse:
    """The reader's feed, for whoever has its address. It leaves out reasons, which would show
    what they have saved and opened."""
    reader = get_object_or_404(Reader, feed_token=token, user__is_active=True)
    feed = Atom1Feed(
        "Collegia: papers for you",
        full_address(request, reverse("feed")),
        "",
        author_name="Collegia",
    )
    if served := current_build():
        for paper, _ in with_papers(OwnFeed(served, reader).for_you(PAPERS)):
            link = full_address(request, paper.get_absolute_url())
            parts = [", ".join(paper.author_names[:10]), paper.abstract]
            summary = format_html_join("", "<p>{}</p>", ([part] for part in parts if part))
            feed.add_item(paper.title, link, summary, unique_id=link, updateddate=served.published)
    response = HttpResponse(content_type=feed.content_type, headers={"X-Robots-Tag": "noindex"})
    feed.write(response, "utf-8")
    return response

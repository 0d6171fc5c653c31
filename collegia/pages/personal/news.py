"""What is new since a reader's last visit, and the noting of visits."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from collegia.pages.common.reader_access import private
from collegia.pages.personal.feed import feed_context
from collegia.presenters.lengths import OWN_FEED
from recommender.feeds.recommendations import with_papers
from recommender.models import Reader
from recommender.personal import visits
from recommender.personal.new_citations import described, newly_citing
from recommender.personal.own_feed import OwnFeed
from recommender.published.current import current_build

CITATIONS_A_PAGE = 10


class VisitForm(forms.Form):
    build = forms.DateTimeField()  # when the build that the page showed was published

    def clean_build(self) -> Any:
        published = self.cleaned_data["build"]
        if not visits.EARLIEST <= published <= timezone.now():
            raise forms.ValidationError("No build was published then.")
        return published


@private
@require_safe
def new(request: HttpRequest, reader: Reader) -> HttpResponse:
    visit = visits.last_visit(reader)
    context: dict[str, Any] = {"view": "new", "reader": reader, "last_visit": visit}
    if served := current_build():
        own_feed = OwnFeed(served, reader)
        context |= feed_context(own_feed)
        if visit:
            citing = newly_citing(own_feed, visit.build_published)
            page = Paginator(citing, CITATIONS_A_PAGE).get_page(request.GET.get("citations"))
            papers = own_feed.new_since(visit.build_published, OWN_FEED)
            context |= {
                "citations_page": page,
                "citations": described(list(page)),
                "feed": with_papers(papers),
            }
        if not context.get("feed"):
            context["recent"] = with_papers(own_feed.recent(OWN_FEED))
    return render(request, "feed/new.html", context)


@private
@require_POST
def note_visit(request: HttpRequest, reader: Reader) -> HttpResponse:
    """Each tab of the feed sends this once it has loaded."""
    form = VisitForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("The visit names no build.")
    visits.note_visit(reader, form.cleaned_data["build"])
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    messages.success(request, "Noted. At your next visit, this page shows what is new since now.")
    return redirect("feed-new")

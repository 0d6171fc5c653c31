"""A paper's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.accounts.readers import reader_of
from collegia.presenters.citers import citers_of
from collegia.presenters.topic_cards import topic_of_paper
from recommender.feeds.related import related_to
from recommender.personal.feedback import verdict_on
from recommender.published.current import current_build
from recommender.published.keyphrases import keyphrases_of
from scholars.lookup.papers import byline_of
from scholars.models import Paper
from scholars.works.versions import copies_and_versions


@require_safe
def paper(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Paper, pk=pk)
    allowed = Paper.objects.all() if request.user.is_staff else Paper.objects.visible()
    if shown.duplicate_of_id:
        # Not for good, as it may be unfolded.
        return redirect(get_object_or_404(allowed, pk=shown.duplicate_of_id))
    if not (shown.is_visible or request.user.is_staff):
        raise Http404
    copies, versions = copies_and_versions(shown)
    context: dict[str, object] = {
        "paper": shown,
        "copies": copies,
        "versions": versions,
        "byline": byline_of(shown),
        "citers": citers_of(shown),
        "link": shown.link or catalogue_link(shown),
    }
    if (reader := reader_of(request)) and shown.is_visible:
        interests = reader.interests.defer("library_terms", "library_works").order_by("pk")
        context |= {"reader": reader, "verdict": verdict_on(reader, shown), "interests": interests}
    served = current_build()
    row = served.build.corpus.papers.find(pk) if served else None
    if served and row is not None:
        context |= {
            "built": True,
            "topics": topic_of_paper(served, row),
            "keyphrases": keyphrases_of(served, shown),
            "related": related_to(served, pk),
        }
    return render(request, "paper.html", context)


def catalogue_link(paper: Paper) -> str:
    """For a derived paper that has neither a DOI nor a link."""
    referent = paper.referent
    if referent and referent.pmid:
        return f"https://pubmed.ncbi.nlm.nih.gov/{referent.pmid}/"
    return f"https://openalex.org/{referent.openalex}" if referent and referent.openalex else ""

"""The signed-in feed, and what one does with its papers."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from collegia.models import Claim
from collegia.pages.common.reader_access import back, private
from collegia.presenters.lengths import FROM_CO_AUTHORS, OWN_FEED
from recommender.feeds.recommendations import each_with_papers, with_papers
from recommender.models import Feedback, Interest, Reader
from recommender.personal import citing, feedback
from recommender.personal.new_citations import newly_citing
from recommender.personal.own_feed import OwnFeed
from recommender.personal.visits import last_visit
from recommender.published.current import current_build
from recommender.ranking.authors import By
from scholars.models import Paper, Scholar

MARKED_A_PAGE = 20
PEOPLE = 12
EXPORTS = {
    "bib": (citing.as_bibtex, "application/x-bibtex"),
    "ris": (citing.as_ris, "application/x-research-info-systems"),
}


@private
@require_safe
def feed(
    request: HttpRequest, reader: Reader, view: str = "", pk: int | None = None
) -> HttpResponse:
    focus = get_object_or_404(reader.interests, pk=pk) if pk else None
    context: dict[str, Any] = {"view": view, "focus": focus, "reader": reader}
    if served := current_build():
        own_feed = OwnFeed(served, reader)
        context |= feed_context(own_feed)
        if view == "people":
            context["meetings"] = meetings(own_feed)
        elif view == "communities":
            context["feed"] = with_papers(own_feed.from_communities(OWN_FEED))
        elif view == "co-authors":
            context["feed"] = with_papers(own_feed.for_you(OWN_FEED, by=By.CO_AUTHORS))
        else:
            context |= front_page(own_feed, focus)
    if not reader.scholar_id:
        context["claim"] = Claim.objects.filter(user=reader.user_id).first()
    return render(request, "feed/feed.html", context)


def feed_context(own_feed: OwnFeed) -> dict[str, Any]:
    """What every tab of the feed is given, once there is a build."""
    return {
        "built": True,
        "build_published": own_feed.served.published,
        "interests": [interest for interest in own_feed.interests if not interest.muted],
        "unmatched": [interest for interest in own_feed.unmatched if not interest.muted],
    }


def front_page(own_feed: OwnFeed, focus: Interest | None) -> dict[str, Any]:
    visit = None if focus else last_visit(own_feed.reader)
    since = visit.build_published if visit else None
    page = own_feed.front_page(OWN_FEED, FROM_CO_AUTHORS, focus, since=since)
    strangers, co_authors = each_with_papers([page.strangers, page.co_authors])
    return {
        "feed": strangers,
        "co_authors": co_authors,
        "has_new_papers": page.has_new_papers,
        "citing_count": len(newly_citing(own_feed, since)) if since else 0,
    }


def meetings(own_feed: OwnFeed) -> list[dict[str, Any]]:
    found, keys = own_feed.to_meet(PEOPLE), own_feed.build.corpus.people.keys
    rows = sorted({row for meeting in found for row in [meeting.person, *meeting.chain]})
    shown = Scholar.objects.researchers().in_bulk(keys(rows))
    scholars = {row: shown.get(pk) for row, pk in zip(rows, keys(rows), strict=True)}
    chains = [[scholars[row] for row in meeting.chain] for meeting in found]
    return [
        {
            "scholar": scholars[meeting.person],
            "phrases": [own_feed.build.spellings[phrase] for phrase in meeting.phrases],
            "chain": chain if all(chain) else [],
        }
        for meeting, chain in zip(found, chains, strict=True)
        if scholars[meeting.person]
    ]


@private
@require_POST
def judge_paper(request: HttpRequest, reader: Reader, pk: int) -> HttpResponse:
    paper = get_object_or_404(Paper.objects.visible(), pk=pk)
    verdict = request.POST.get("verdict")
    verdict = verdict if verdict in feedback.VERDICTS else None
    feedback.set_verdict(reader, paper, verdict)
    is_less = verdict == Feedback.Kind.LESS
    subject = feedback.subject_of(current_build(), paper) if is_less else ""
    if "HX-Request" in request.headers:
        context = {"paper": paper, "verdict": verdict, "subject": subject}
        return render(request, "feed/verdict.html", context)
    if is_less:
        what = f"on “{subject}”" if subject else "of that subject"
        messages.success(request, f"You will see less {what}. You can undo this under Interests.")
    return back(request)


@private
@require_POST
def note_opened(request: HttpRequest, reader: Reader, pk: int) -> HttpResponse:
    """A paper's page sends this once it has loaded."""
    feedback.note_opened(reader, get_object_or_404(Paper.objects.visible(), pk=pk))
    return HttpResponse(status=204)


@private
@require_safe
def marked(request: HttpRequest, reader: Reader, kind: str) -> HttpResponse:
    pks = feedback.marked(reader, kind)
    page = Paginator(pks, MARKED_A_PAGE).get_page(request.GET.get("papers"))
    context = {"kind": kind, "page": page, "papers": Paper.objects.in_order(list(page))}
    return render(request, "feed/marked.html", context)


@private
@require_safe
def export(request: HttpRequest, reader: Reader, ending: str) -> HttpResponse:
    if ending not in EXPORTS:
        raise Http404
    write, kind = EXPORTS[ending]
    papers = Paper.objects.in_order(feedback.marked(reader, Feedback.Kind.SAVED), whole=True)
    headers = {"Content-Disposition": f'attachment; filename="saved.{ending}"'}
    return HttpResponse(map(write, papers), content_type=f"{kind}; charset=utf-8", headers=headers)

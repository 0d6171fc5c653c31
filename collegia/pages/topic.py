from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.pages.audience import Audience
from collegia.pages.topic_cards import topic_cards
from keywords.matrices import top
from keywords.models import Topic
from recommender.current import current_site
from scholars.models import Paper, Scholar

PHRASES = 20
NEIGHBOURS = 4
PAPERS_A_PAGE = 15
MEMBERS_A_PAGE = 20


@require_safe
def topic(request: HttpRequest, pk: int) -> HttpResponse:
    successor = get_object_or_404(Topic, pk=pk).successor_id
    site = current_site()
    if site and pk not in site.topic_rows and successor:
        return redirect("topic", successor)
    if site is None or pk not in site.topic_rows:
        raise Http404
    row, corpus, topics = site.topic_rows[pk], site.build.corpus, site.build.shown.topics

    rows = topics.papers(row)
    papers = Paginator(corpus.papers.keys(rows[~corpus.outside[rows]]), PAPERS_A_PAGE)
    paper_page = papers.get_page(request.GET.get("papers"))

    people, paper_counts = site.build.shown.roll(row, corpus.written)
    counts = dict(zip(corpus.people.keys(people), paper_counts.tolist(), strict=True))
    audience = Audience.of(request)
    if audience.has_staff_list:
        shown = set(audience.people().values_list("pk", flat=True))
        counts = {pk: count for pk, count in counts.items() if pk in shown}
    member_page = Paginator(list(counts), MEMBERS_A_PAGE).get_page(request.GET.get("members"))
    members = Scholar.objects.researchers().in_order(list(member_page))

    nearest = [other for other in top(topics.likeness[row], NEIGHBOURS + 1) if other != row]
    context = {
        "topic": topic_cards(site, [row], PHRASES)[0],
        "paper_page": paper_page,
        "papers": Paper.objects.visible().in_order(list(paper_page)),
        "audience": audience,
        "member_page": member_page,
        "members": [(scholar, counts[scholar.pk]) for scholar in members],
        "neighbours": topic_cards(site, nearest),
    }
    return render(request, "topic.html", context)

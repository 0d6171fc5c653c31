from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from collegia.pages.reading.access import reader_of
from collegia.pages.topic_cards import topic_cards
from keywords.topics.placing import NO_TOPIC
from recommender.current import current_site
from recommender.ranking.lists import related_papers
from recommender.reading.feedback import note_opened, verdict_on
from scholars.duplicates.works import versions_of
from scholars.models import Paper, Scholar

RELATED = 6


@require_safe
def paper(request: HttpRequest, pk: int) -> HttpResponse:
    allowed = Paper.objects.all() if request.user.is_staff else Paper.objects.admitted()
    shown = get_object_or_404(allowed, pk=pk)
    if shown.duplicate_of_id:
        # Not for good, as it may be unfolded.
        return redirect(get_object_or_404(allowed, pk=shown.duplicate_of_id))
    copies = list(shown.copies.admitted().order_by("pk"))
    has_page = Scholar.objects.researchers().filter(pk=OuterRef("scholar"))
    with_a_page = shown.authorships.filter(Exists(has_page), advisor=False)
    researchers = {} if shown.outside else dict(with_a_page.values_list("position", "scholar"))
    context: dict[str, object] = {
        "paper": shown,
        "copies": copies,
        "versions": versions_of(shown, copies),
        "byline": [(name, researchers.get(i)) for i, name in enumerate(shown.author_names)],
    }
    if (reader := reader_of(request)) and shown.is_admitted:
        note_opened(reader, shown)
        interests = reader.interests.defer("library_terms", "library_works").order_by("pk")
        context |= {"reader": reader, "verdict": verdict_on(reader, shown), "interests": interests}
    site = current_site()
    row = site.build.corpus.papers.find(pk) if site else None
    if site and row is not None:
        topic = site.build.shown.topics.of_paper[row]
        related = site.build.corpus.papers.keys(related_papers(site.build, row, RELATED))
        context |= {
            "built": True,
            "topics": topic_cards(site, [] if topic == NO_TOPIC else [topic]),
            "keyphrases": site.build.keyphrases_of(row),
            "related": Paper.objects.recommendable().in_order(related),
        }
    return render(request, "paper.html", context)

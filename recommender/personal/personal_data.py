"""Everything that is kept about an account."""

from typing import Any

from django.db.models import QuerySet

from recommender.models import Library, Reader
from scholars.lookup.papers import works_of
from scholars.models import Paper
from scholars.models.papers import lead_of


def personal_data(reader: Reader) -> dict[str, Any]:
    libraries = Library.objects.filter(interest__reader=reader).values_list("records", flat=True)
    return {
        "profile": str(reader.profile or "") or None,
        "counts_opened_papers": reader.count_opened,
        "wants_digest": reader.wants_digest,
        "has_atom_feed": bool(reader.feed_token),
        "visits": [when for when in (reader.visited_before, reader.visited) if when],
        "feedback": feedback_of(reader),
        "interests": [
            {
                "name": interest.name,
                "muted": interest.muted,
                "papers": titles(interest.papers.all()),
            }
            for interest in reader.interests.order_by("pk")
        ],
        "library": [record for records in libraries for record in records],
        "digests": [
            {"week": digest.week, "papers": titles(digest.papers.all())}
            for digest in reader.digests.order_by("week")
        ],
    }


def feedback_of(reader: Reader) -> list[dict[str, Any]]:
    marked = works_of(Paper.objects.filter(pk__in=reader.feedback.values("paper")))
    papers = {paper.pk: paper for paper in marked.only("title", "doi")}
    given = reader.feedback.order_by("pk").values_list(lead_of("paper"), "kind", "created")
    return [
        {"title": papers[pk].title, "doi": papers[pk].doi, "kind": kind, "when": when}
        for pk, kind, when in given
        if pk in papers
    ]


def titles(rows: QuerySet[Paper]) -> list[str]:
    return list(works_of(rows).values_list("title", flat=True))

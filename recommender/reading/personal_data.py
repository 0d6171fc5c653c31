"""Everything that is kept about an account."""

from typing import Any

from recommender.models import Library, Reader
from scholars.models.papers import admitted


def personal_data(reader: Reader) -> dict[str, Any]:
    described = ("paper__title", "paper__doi", "kind", "created")
    interests = reader.interests.order_by("pk").prefetch_related("papers")
    libraries = Library.objects.filter(interest__reader=reader).values_list("records", flat=True)
    return {
        "profile": str(reader.profile or "") or None,
        "counts_opened_papers": reader.count_opened,
        "wants_digest": reader.wants_digest,
        "has_atom_feed": bool(reader.feed_token),
        "feedback": [
            dict(zip(("title", "doi", "kind", "when"), row, strict=True))
            for row in reader.feedback.filter(admitted("paper__")).values_list(*described)
        ],
        "interests": [
            {"name": interest.name, "muted": interest.muted, "papers": titles(interest.papers)}
            for interest in interests
        ],
        "library": [record for records in libraries for record in records],
        "digests": [
            {"week": digest.week, "papers": titles(digest.papers)}
            for digest in reader.digests.order_by("week").prefetch_related("papers")
        ],
    }


def titles(papers: Any) -> list[str]:
    return [paper.title for paper in papers.all() if paper.is_admitted]

"""Count what OpenAlex has covered, for staff."""

from collections import Counter
from datetime import timedelta

from django.db.models import Count, Q

from recommender.world.models import NewWork, Question, today
from recommender.world.our_papers import dois_of, openalex_ids_of, public_papers
from scholars.citations.links import most_cited
from scholars.models import Enrichment, Paper

ALL = 10**9


def count_coverage() -> dict[str, int]:
    dois, ids = dois_of(public_papers()), openalex_ids_of(public_papers())
    answers = dict(Enrichment.objects.values_list("doi", "openalex_id"))
    asked = {pk: answers[doi] for pk, doi in dois.items() if doi in answers}
    known = sum(answer in ids.get(pk, ()) for pk, answer in asked.items())
    ours = public_papers().aggregate(
        papers=Count("pk"),
        with_references=Count("pk", filter=~Q(references=[])),
        with_abstract=Count("pk", filter=~Q(abstract="")),
        with_open_access=Count("pk", filter=~Q(open_access_url="")),
        retracted=Count("pk", filter=Q(status=Paper.Status.RETRACTED)),
    )
    outside = Paper.objects.derived().aggregate(
        outside=Count("pk", filter=~Q(status=Paper.Status.HIDDEN)),
        outside_retracted=Count("pk", filter=Q(status=Paper.Status.RETRACTED)),
    )
    lately = NewWork.objects.filter(found__gt=today() - timedelta(days=7)).exclude(paper=None)
    news = Counter(lately.values_list("found_by", flat=True))
    return {
        **ours,
        **outside,
        "with_doi": len(dois),
        "waiting": len(dois) - len(asked),
        "known": known,
        "other_title": sum(map(bool, asked.values())) - known,
        "cited": len(most_cited(ALL)),
        "cited_waiting": len(most_cited(ALL, undescribed=True)),
        "citing_ours": news[Question.Kind.CITING_OURS],
        "citing_cited": news[Question.Kind.CITING_CITED],
        "on_topics": news[Question.Kind.TOPIC],
    }


def summary_of(coverage: dict[str, int]) -> str:
    described = coverage["cited"] - coverage["cited_waiting"]
    news = coverage["citing_ours"] + coverage["citing_cited"] + coverage["on_topics"]
    return (
        f"Our papers found: {coverage['known']:,} of {coverage['with_doi']:,} with a DOI. "
        f"Cited works looked up: {described:,} of {coverage['cited']:,}. "
        f"New works in the last seven days: {news:,}."
    )

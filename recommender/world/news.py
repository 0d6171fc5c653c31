"""Fetch what is new in the world for this university."""

from collections.abc import Iterable
from datetime import date, timedelta

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from recommender.published.current import current_build
from recommender.world.models import NewWork, Question, today
from recommender.world.our_papers import openalex_ids_of, public_papers
from recommender.world.rotation import due, note_asked, todays_share
from recommender.world.storing import store
from scholars.citations.links import most_cited
from scholars.protocols.openalex_lookup import MAX_VALUES, FoundWork, OpenAlexLookup

Kind = Question.Kind

# OpenAlex learns of a paper, and of its references, up to weeks after it is published.
NEW_FOR = timedelta(days=60)
WORKS_A_DAY = {Kind.CITING_OURS: 1400, Kind.CITING_CITED: 300, Kind.TOPIC: 300}
OUR_PAPERS_A_DAY = 30_000
FOLLOWED_WORKS = 500
# A work that the whole world cites, such as a statistics package, says nothing of a subject.
MOST_CITATIONS_FOLLOWED = 5000
TOPICS_A_DAY = 20
PHRASES_A_TOPIC = 5


def fetch_citing_ours(openalex: OpenAlexLookup, progress: Progress) -> None:
    ids = openalex_ids_of(public_papers())
    paper_with = {one: pk for pk, some in ids.items() for one in some}
    waiting = due(Kind.CITING_OURS, paper_with, days=1)
    waiting = todays_share(Kind.CITING_OURS, waiting, OUR_PAPERS_A_DAY)
    for number, some in enumerate(batched(waiting, MAX_VALUES)):
        progress("Finding who cites our papers", number * MAX_VALUES, len(waiting))
        if not room_for(Kind.CITING_OURS):
            return
        papers = public_papers().filter(pk__in=[paper_with[one] for one in some])
        still_public = set(papers.values_list("pk", flat=True))
        asked = [one for one in some if paper_with[one] in still_public]
        found = openalex.citing(asked, *recent_days(), pages=10)
        # One that is here already may cite a paper that has only now been looked up.
        kept = NewWork.objects.exclude(paper=None).in_bulk([work.id for work in found])
        store(work for work in found if work.id in kept)
        if keep_unseen(found, Kind.CITING_OURS):
            note_asked(Kind.CITING_OURS, some)


def fetch_citing_cited(openalex: OpenAlexLookup, progress: Progress) -> None:
    """Of the papers that build on what we cite most, those that build on the most of it."""
    followed = [work.openalex for work in most_cited(FOLLOWED_WORKS) if work.openalex]
    if not (due(Kind.CITING_CITED, followed, days=1) and room_for(Kind.CITING_CITED)):
        return
    progress("Finding who cites what we cite")
    limit = f"cited_by_count:<{MOST_CITATIONS_FOLLOWED}"
    telling = {work.id for work in openalex.having("openalex", followed, ["id"], limit)}
    found = openalex.citing(sorted(telling), *recent_days(), pages=2)
    found.sort(key=lambda work: -len(telling.intersection(work.references)))
    keep_unseen(found, Kind.CITING_CITED)
    note_asked(Kind.CITING_CITED, followed)


def fetch_on_topics(openalex: OpenAlexLookup, progress: Progress) -> None:
    waiting = todays_share(Kind.TOPIC, due(Kind.TOPIC, public_topics(), days=1), TOPICS_A_DAY)
    for number, topic in enumerate(waiting):
        progress("Finding papers on our topics", number, len(waiting))
        if phrases := public_topics().get(topic):  # unless staff have hidden it meanwhile
            found = openalex.about(phrases, *recent_days())
            keep_unseen(found, Kind.TOPIC, at_most=WORKS_A_DAY[Kind.TOPIC] // TOPICS_A_DAY)
        note_asked(Kind.TOPIC, [topic])


def public_topics() -> dict[str, list[str]]:
    """The leading phrases that each topic's page shows, by its id, the largest topic first."""
    served = current_build()
    if served is None:
        return {}
    topics = served.tree.topics
    rows = sorted(range(len(topics)), key=lambda row: -topics.papers[row])
    return {str(topics.ids[row]): topics.phrases[row][:PHRASES_A_TOPIC] for row in rows}


def recent_days() -> tuple[date, date]:
    return today() - NEW_FOR, today()


def room_for(kind: Kind) -> int:
    return max(WORKS_A_DAY[kind] - NewWork.objects.filter(found=today(), found_by=kind).count(), 0)


def keep_unseen(found: Iterable[FoundWork], kind: Kind, at_most: int | None = None) -> bool:
    """Keep the first of those that never came before. Says whether there was room for them all."""
    by_id = {work.id: work for work in found}
    seen = NewWork.objects.in_bulk(list(by_id))
    unseen = [work for work in by_id.values() if work.id not in seen]
    chosen = unseen[: room_for(kind)][:at_most]
    papers = store(chosen)
    NewWork.objects.bulk_create(
        NewWork(openalex_id=work.id, paper_id=papers.get(work.id), found=today(), found_by=kind)
        for work in chosen
    )
    return len(chosen) == len(unseen)

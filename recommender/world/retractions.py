"""Notice the retraction of outside works.

Some are here only because a reader saved them, so none is named to OpenAlex. It is asked for all
the world's retractions instead, a year at a time.
"""

from datetime import date

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from recommender.world.models import Question, today
from recommender.world.our_papers import ASK_AGAIN_AFTER, apply_answers, dois_of, enrichment_of
from recommender.world.rotation import due, note_asked, todays_share
from recommender.world.storing import store
from scholars.citations.outside import known_works
from scholars.models import Paper
from scholars.protocols.openalex_lookup import FoundWork, OpenAlexLookup

EARLIEST_YEAR = 2000  # which stands for all before it too, as they have few retractions
DAYS_FOR_RECENT_YEARS = 7
DAYS_FOR_OTHER_YEARS = 30
YEARS_A_DAY = 2


def notice_retractions(openalex: OpenAlexLookup, progress: Progress) -> None:
    years = [str(year) for year in range(today().year, EARLIEST_YEAR - 1, -1)]
    recent = due(Question.Kind.RETRACTIONS, years[:2], DAYS_FOR_RECENT_YEARS)
    others = due(Question.Kind.RETRACTIONS, years[2:], DAYS_FOR_OTHER_YEARS)
    for year in map(int, todays_share(Question.Kind.RETRACTIONS, recent + others, YEARS_A_DAY)):
        progress("Looking for retractions")
        first = date(year if year > EARLIEST_YEAR else 1000, 1, 1)
        for works in batched(openalex.retracted(first, date(year, 12, 31)), 1000):
            mark_as_retracted(works)
        note_asked(Question.Kind.RETRACTIONS, [str(year)])


def mark_as_retracted(works: list[FoundWork]) -> None:
    """Those that are here, and not marked yet."""
    readable = [(work, record) for work in works if (record := work.record())]
    pks = known_works(record for _, record in readable)
    here = {pk: work for (work, _), pk in zip(readable, pks, strict=True) if pk}
    unmarked = Paper.objects.filter(pk__in=here, status=Paper.Status.PUBLIC)
    store(here[pk] for pk in unmarked.derived().values_list("pk", flat=True))

    # A paper with records learns of it as ours do, by its DOI.
    recorded = {
        pk: here[pk] for pk, doi in dois_of(unmarked.recorded()).items() if doi == here[pk].doi
    }
    answers = [answer for work in recorded.values() if (answer := enrichment_of(work))]
    for answer in answers:
        answer.asked = today() - ASK_AGAIN_AFTER  # if it is ours, the rest is still to be asked
    if answers:
        apply_answers(list(recorded), answers, ["openalex_id", "title", "retracted"])

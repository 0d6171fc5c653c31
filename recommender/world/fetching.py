"""One fetch from OpenAlex. Each step stores as it goes, so the next fetch goes on from there."""

from contextlib import closing

from django.conf import settings
from django.db.models import F
from django.utils import timezone
from filelock import Timeout

from keywords.runtime.progress import Progress, silent
from recommender.published.current import needs_build
from recommender.world import cited_works, news
from recommender.world.allowance import Allowance, TurnedOff
from recommender.world.coverage import count_coverage, summary_of
from recommender.world.models import OpenAlexSwitch, today
from recommender.world.our_papers import enrich_papers
from recommender.world.pruning import prune
from recommender.world.retractions import notice_retractions
from recommender.world.switch import staff_are_waiting
from scholars.citations.linking import link_citations
from scholars.database.locks import lock
from scholars.jobs.queue import CUT_SHORT, request_build
from scholars.models import Job
from scholars.protocols.errors import AllowanceSpent, HarvestError
from scholars.protocols.openalex_lookup import OpenAlexLookup
from scholars.works.updating import check_duplicates

# One kind of question may fail alone, as searches do when OpenAlex is busy.
FAILURES_BORNE = 1


class GaveWay(Exception):
    """To an import, since one machine has one worker."""


def link_references(openalex: OpenAlexLookup, progress: Progress) -> None:
    with lock("records"):
        check_duplicates(progress)
        link_citations(progress)


# What matters most comes first. The last step takes whatever is left of the allowance.
STEPS = (
    enrich_papers,
    link_references,
    cited_works.describe_most_cited,
    news.fetch_citing_ours,
    news.fetch_citing_cited,
    news.fetch_on_topics,
    notice_retractions,
    cited_works.describe_the_rest,
)


def fetch(progress: Progress = silent) -> str:
    """Gives a summary, or raises HarvestError. What was fetched before a failure is kept."""
    if not OpenAlexSwitch.get().on:
        return "OpenAlex is off, so nothing was fetched."
    try:
        held = lock("openalex").acquire(timeout=1)  # a page may be trying the lock
    except Timeout:
        raise HarvestError("A fetch from OpenAlex is running already.") from None
    switch = OpenAlexSwitch.objects
    with held:
        # It has failed until it says otherwise, since one that is killed says nothing.
        switch.update(last_attempt=timezone.now(), failures=F("failures") + 1, outcome=CUT_SHORT)
        try:
            outcome = fetch_and_tidy(progress)
        except Exception as error:
            known = isinstance(error, HarvestError)
            message = str(error) if known else f"It stopped on an error: {type(error).__name__}."
            switch.update(outcome=message)
            raise
        switch.update(failures=0, outcome=outcome)
    return outcome


def fetch_and_tidy(progress: Progress) -> str:
    day = today()
    done_for = None
    ending = ""
    try:
        take_steps(progress)
        done_for = day
    except AllowanceSpent as spent:
        Allowance().note_remaining(0)
        done_for = day
        ending = f"{spent} The next fetch goes on from where this one stopped."
    except TurnedOff:
        ending = "It stopped early, as OpenAlex was turned off."
    except GaveWay:
        ending = "It paused for an import, and goes on afterwards."
    finally:
        removed = prune()
        coverage = count_coverage()
        OpenAlexSwitch.objects.update(done_for=done_for, coverage=coverage)
    pruned = f"Old works removed: {removed:,}." if removed else ""
    return " ".join(filter(None, [summary_of(coverage), pruned, ending]))


def take_steps(progress: Progress) -> None:
    failures: list[HarvestError] = []
    lookup = OpenAlexLookup(settings.OPENALEX_URL, settings.OPENALEX_KEY, Allowance())
    with closing(lookup) as openalex:
        for step in STEPS:
            try:
                step(openalex, progress)
            except AllowanceSpent:
                raise
            except HarvestError as error:
                failures.append(error)
                if len(failures) > FAILURES_BORNE:
                    break
    if failures:
        raise failures[0]


def fetch_for_job(job: Job, progress: Progress) -> None:
    def progress_or_give_way(stage: str, done: int = 0, total: int = 0) -> None:
        if staff_are_waiting():
            raise GaveWay
        progress(stage, done, total)

    try:
        job.message = fetch(progress_or_give_way)
    except HarvestError as error:
        job.state = Job.State.FAILED
        job.message = str(error)
    if needs_build():
        request_build()

"""Turn OpenAlex on and off, and queue its fetches."""

from django.utils import timezone
from filelock import Timeout

from recommender.world.models import OpenAlexSwitch, today
from recommender.world.our_papers import never_asked
from scholars.database.locks import lock
from scholars.jobs.queue import queue, waiting
from scholars.models import Job, Repository


def turn(on: bool) -> None:
    OpenAlexSwitch.objects.get_or_create(pk=1)
    OpenAlexSwitch.objects.update(on=on)


def active_fetch() -> Job | None:
    states = [Job.State.QUEUED, Job.State.RUNNING]
    return Job.objects.filter(kind=Job.Kind.OPENALEX, state__in=states).first()


def is_fetching(switch: OpenAlexSwitch) -> bool:
    """In any process: a fetch from the command line has no job."""
    if not switch.failures:
        return False
    try:
        with lock("openalex").acquire(blocking=False):
            return False
    except Timeout:
        return True


def request_fetch() -> None:
    """Queue a fetch, unless the switch is off or one is waiting or running."""
    with lock("openalex-queue"):
        switch = OpenAlexSwitch.get()
        if switch.on and not (active_fetch() or is_fetching(switch)):
            queue(Job.Kind.OPENALEX)


def request_due_fetch() -> None:
    if is_due(OpenAlexSwitch.get()) and not staff_are_waiting():
        request_fetch()


def staff_are_waiting() -> bool:
    return waiting().filter(kind__in=[Job.Kind.PREVIEW, Job.Kind.IMPORT, Job.Kind.UNDO]).exists()


def is_due(switch: OpenAlexSwitch) -> bool:
    """Once a day, and whenever papers have come that were never looked up."""
    if not switch.on or (switch.retry_at and switch.retry_at > timezone.now()):
        return False
    if switch.done_for != today() or switch.failures:
        return True
    if not switch.counts_today and switch.day == today():  # a key has brought a new allowance
        return True
    return switch.remaining_today > 0 and has_new_papers(switch)


def has_new_papers(switch: OpenAlexSwitch) -> bool:
    revision = Repository.get().revision
    if revision == switch.revision:
        return False
    if never_asked():
        return True
    OpenAlexSwitch.objects.update(revision=revision)
    return False

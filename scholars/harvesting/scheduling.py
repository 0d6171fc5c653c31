"""Harvests as jobs, asked for by staff or by the clock."""

from django.utils import timezone

from keywords.runtime.progress import Progress
from scholars.database.locks import lock
from scholars.harvesting.running import harvest
from scholars.importing.job_reports import reporting
from scholars.jobs.queue import queue, request_build
from scholars.models import Job, Source
from scholars.protocols.errors import HarvestError


def request_harvest(source: Source, full: bool = False, confirmed: int = 0) -> bool:
    """Queue a harvest, unless the source has one waiting or running. Says whether it did."""
    with lock("harvest-queue"):
        if source.pk in active_harvests():
            return False
        # Counted as tried even if the job dies unseen, or beat would ask every minute.
        Source.objects.filter(pk=source.pk).update(last_attempt=timezone.now())
        arguments = {"source": source.pk, "full": full, "confirmed": confirmed}
        queue(Job.Kind.HARVEST, subject=source.name, arguments=arguments)
    return True


def active_harvests() -> dict[int, Job]:
    """The waiting or running job of each source that has one."""
    states = [Job.State.QUEUED, Job.State.RUNNING]
    jobs = Job.objects.filter(kind=Job.Kind.HARVEST, state__in=states)
    return {job.arguments["source"]: job for job in jobs}


def request_due_harvests() -> None:
    for source in Source.objects.filter(paused=False):
        if source.last_attempt is None or source.next_harvest <= timezone.now():
            request_harvest(source)


def harvest_for_job(job: Job, progress: Progress) -> None:
    source_id = job.arguments["source"]
    full = job.arguments["full"]
    confirmed = job.arguments.get("confirmed", 0)  # a job that an earlier release queued has none
    with reporting(job) as report:
        try:
            message = harvest(source_id, report, full=full, confirmed=confirmed, progress=progress)
        except HarvestError as error:
            job.state = Job.State.FAILED
            message = str(error)
    job.message = message
    if report.accepted > report.counts["unchanged"]:
        request_build()

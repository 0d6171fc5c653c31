"""Celery tasks. Each imports what it needs, as the scheduler loads them and needs none of it."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from keywords.workers.queueing import send_task
from scholars.jobs import queue
from scholars.jobs.pruning import remove_old_files
from scholars.models import Job
from scholars.works.editing import staff_are_editing

# A build that failed twice will most likely fail again, so it is not repeated every minute.
RETRY_AFTER = timedelta(hours=1)
READERS_A_TASK = 50


@shared_task(name=queue.task_name(Job.Kind.BUILD))
def build(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        from recommender.building.steps import build_site

        job.message = build_site(progress)

    queue.run_job(job_id, work)


@shared_task(name=queue.task_name(Job.Kind.EVALUATION))
def evaluation(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        from recommender.evaluation.running import evaluate

        job.result = evaluate(progress)

    queue.run_job(job_id, work)


@shared_task(name=queue.task_name(Job.Kind.OPENALEX))
def fetch_from_openalex(job_id: int) -> None:
    from recommender.world.fetching import fetch_for_job

    queue.run_job(job_id, fetch_for_job)


@shared_task
def catch_up() -> None:
    """Pick up what a worker or the broker dropped, and start any build or fetch that is due."""
    from recommender.personal.own_papers import place_own_papers
    from recommender.published.current import needs_build
    from recommender.world.switch import request_due_fetch

    queue.note_worker()
    queue.fail_abandoned_jobs()
    remove_old_files()
    for job in queue.waiting():
        queue.send(job)
    if may_start_build() and needs_build():
        queue.request_build()
    request_due_fetch()
    # Imports and upgrades do not place papers themselves, and a build may have been cut short.
    place_own_papers()


def may_start_build() -> bool:
    latest = list(Job.objects.filter(kind=Job.Kind.BUILD).order_by("-pk")[:2])
    lately = timezone.now() - RETRY_AFTER
    failed = [job for job in latest if job.state == Job.State.FAILED and job.created > lately]
    is_under_way = any(job.active for job in latest)
    return len(failed) < 2 and not is_under_way and not staff_are_editing()


@shared_task
def send_digests() -> None:
    from recommender.personal.digests import due_readers

    for readers in batched(due_readers().values_list("pk", flat=True), READERS_A_TASK):
        send_task(send_digests_to.name, readers)


@shared_task
def send_digests_to(readers: list[int]) -> None:
    from recommender.personal.digests import send_due_digests

    send_due_digests(readers)

"""The Celery task by which a worker analyses a chunk of texts."""

from celery import shared_task

from keywords.workers.distributed_analysis import TASK, take_chunk


@shared_task(name=TASK)
def analyse_chunk(name: str) -> None:
    take_chunk(name)

import os
from datetime import timedelta

import pytest
from django.utils import timezone

from recommender import tasks
from recommender.building import steps
from recommender.published.current import needs_build
from scholars.database.locks import lock
from scholars.jobs.pruning import remove_old_files
from scholars.jobs.queue import fail_abandoned_jobs, request_build
from scholars.models import Job
from tests.records import record

pytestmark = pytest.mark.usefixtures("eager")


def test_beat_builds_once_after_an_import_from_the_command_line(load):
    load([record("1")])
    tasks.catch_up()
    tasks.catch_up()
    assert not needs_build()
    assert Job.objects.get().message.startswith("Built. Papers: 1.")


def test_a_task_delivered_twice_runs_once(load):
    job = Job.objects.create(kind="build")
    tasks.build(job.pk)
    load([record("1")])
    tasks.build(job.pk)
    assert needs_build()


def test_a_failed_build_says_why_and_is_tried_once_more(db, monkeypatch):
    monkeypatch.setattr(steps, "compute_results", lambda *_: 1 / 0)
    for _ in range(3):
        tasks.catch_up()
    assert [(job.state, "by zero" in job.message) for job in Job.objects.all()] == [
        ("failed", True)
    ] * 2


def test_requests_during_a_build_become_one_more(db):
    with lock("lane-build"):
        for _ in range(3):
            request_build()
        assert Job.objects.get().state == "queued"
    tasks.catch_up()
    assert Job.objects.get().state == "done"


def test_old_and_stray_files_go_but_not_those_that_jobs_need(db, settings):
    long_ago = timezone.now() - timedelta(days=8)
    for name in ("done", "queued", "stray", "fresh"):
        (path := settings.MEDIA_ROOT / name).touch()
        if name != "fresh":
            os.utime(path, (long_ago.timestamp(),) * 2)
    for state in ("done", "queued"):
        Job.objects.create(kind="preview", state=state, upload=state)
    Job.objects.update(created=long_ago)
    remove_old_files()
    assert {path.name for path in settings.MEDIA_ROOT.iterdir()} == {"queued", "fresh"}
    assert not Job.objects.get(state="done").awaits_import


def test_a_job_fails_when_its_worker_is_gone_and_not_before(db):
    job = Job.objects.create(kind="build", state="running")
    with lock(f"job-{job.pk}"):
        fail_abandoned_jobs()
    assert Job.objects.get().state == "running"
    fail_abandoned_jobs()
    assert Job.objects.get().state == "failed"

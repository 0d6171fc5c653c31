"""Real web processes and workers on PostgreSQL and Redis, and what goes wrong with them."""

import json
import os
import resource
import subprocess
from contextlib import ExitStack

import psutil
import psycopg
import pytest
from celery import Celery
from redis import Redis

from tests.processes import Installation
from tests.records import SAMPLE, bulk, write_lines
from tests.visitors import Visitor
from tests.waiting import wait_for

IN_SAMPLE = 240


class Site(Installation):
    """The sample, served, with a member of staff who has saved a paper."""

    def open(self, stack):
        self.stack = stack
        self.web = stack.enter_context(self.serving("serve", "--only", "web"))
        self.staff = stack.enter_context(Visitor(self.web.url)).sign_in(self.web.password)
        self.save(1)

    def save(self, paper):
        return self.staff.submit(f"/feed/papers/{paper}/", verdict="saved")

    def worker(self):
        """Once it has caught up, as each does when it starts."""
        for heartbeat in self.data.glob("cache/*"):
            heartbeat.unlink()
        worker = self.stack.enter_context(self.serving("serve", "--only", "worker"))
        wait_for(lambda: self.health()["worker"])
        return worker

    def health(self):
        return self.staff.get("/health/").json()

    def jobs(self, kind):
        return self.sql(
            f"SELECT id, state, stage FROM scholars_job WHERE kind = '{kind}' ORDER BY 1"
        )

    def states(self, kind):
        return [state for _, state, _ in self.jobs(kind)]

    def preview(self, records, name="more.jsonl"):
        self.staff.submit("/staff/", {"file": (name, "\n".join(map(json.dumps, records)))})
        wait_for(lambda: set(self.states("preview")) == {"done"})
        return self.jobs("preview")[-1][0]

    def upload(self, records):
        assert self.staff.submit(f"/staff/jobs/{self.preview(records)}/import/").is_redirect

    def add(self, records):
        self.lines("import_records", write_lines(self.folder / "more.jsonl", records))

    def serves(self, papers):
        has_feed = 'class="reasons"' in self.staff.get("/researchers/1/").text
        return has_feed and f"{papers:,} papers" in self.staff.get("/").text

    def ends_with(self, papers):
        wait_for(lambda: not self.count("scholars_job WHERE state IN ('queued', 'running')"))
        assert self.serves(papers) and self.count("scholars_paper") == papers
        assert self.count("recommender_feedback WHERE kind = 'saved' AND paper_id = 1") == 1
        assert self.health()["status"] == "ok"


@pytest.fixture(scope="module")
def original(tmp_path_factory, postgres):
    built = Installation(tmp_path_factory.mktemp("original"), DATABASE_URL=postgres.new_database())
    built.lines("import_records", SAMPLE)
    built.lines("build")
    return built


@pytest.fixture
def site(tmp_path, postgres, redis, original):
    Redis.from_url(redis.url).flushall()
    site = original.copied_to(Site(tmp_path, LOG_FORMAT="json", BROKER_URL=redis.url), postgres)
    with ExitStack() as stack:
        site.open(stack)
        yield site


def test_two_workers_share_a_build_and_requests_meanwhile_become_one_more(site):
    workers = [site.worker(), site.worker()]
    site.upload(bulk(6000))
    wait_for(lambda: site.states("build") == ["running"])
    for _ in range(3):
        site.staff.submit("/staff/build/")
    assert site.states("build") == ["running", "queued"]
    site.ends_with(IN_SAMPLE + 6000)
    assert site.states("build") == ["done", "done"]
    logs = [[json.loads(x) for x in w.output.splitlines() if x.startswith("{")] for w in workers]
    chunks = [sum(line["message"] == "analysed" for line in log) for log in logs]
    assert sum(chunks) == 6 and all(chunks)
    assert not list((site.data / "work").iterdir())


def test_a_worker_killed_in_mid_import_and_then_in_mid_build(site):
    worker, records = site.worker(), bulk(6100)
    job = site.preview(records)
    with psycopg.connect(site.env["COLLEGIA_DATABASE_URL"]) as rival:
        # An uncommitted row with the id of a late record holds the import up half-way.
        rival.execute(
            "UPDATE scholars_paper SET source = 'more', local_id = 'bulk-4500' WHERE id = 9"
        )
        site.staff.submit(f"/staff/jobs/{job}/import/")
        wait_for(lambda: site.count("scholars_paper") == IN_SAMPLE + 4000)
        worker.child("worker").kill()
        rival.rollback()
    assert site.serves(IN_SAMPLE)

    worker = site.worker()
    wait_for(lambda: any(stage for _, _, stage in site.jobs("build")))
    worker.child("worker").kill()
    assert site.states("import") == ["failed"] and site.serves(IN_SAMPLE)
    assert "stopped half-way" in site.staff.get("/staff/").text

    site.worker()
    site.upload(records)
    site.ends_with(IN_SAMPLE + 6100)
    assert site.states("build")[0] == "failed"


def test_redis_restarted(site, redis):
    site.worker()
    site.add(bulk(50))
    redis.stop()
    try:
        assert site.staff.submit("/staff/build/").is_redirect
        assert site.states("build") == ["queued"] and site.serves(IN_SAMPLE)
        assert site.health() == {**site.health(), "status": "degraded", "broker": False}
    finally:
        redis.start()
    Celery(broker=redis.url, set_as_current=False).send_task("recommender.tasks.catch_up")
    site.ends_with(IN_SAMPLE + 50)


def test_the_database_briefly_away(site, postgres):
    worker = site.worker()
    site.add(bulk(900))
    site.staff.submit("/staff/build/")
    wait_for(lambda: any(stage for _, _, stage in site.jobs("build")))
    postgres.stop()
    try:
        for answer in (site.staff.get("/researchers/1/"), site.save(2)):
            assert answer.status_code == 503 and "database is not answering" in answer.text
        assert site.staff.get("/health/").status_code == 503
        failed = site.run("build")
        assert failed.returncode == 1 and "Is PostgreSQL running" in failed.stderr
        wait_for(lambda: "Job 1 failed" in worker.output)
    finally:
        postgres.start()
    assert all(site.serves(IN_SAMPLE) for _ in range(8))
    broker = site.env["COLLEGIA_BROKER_URL"]
    Celery(broker=broker, set_as_current=False).send_task("recommender.tasks.catch_up")
    wait_for(lambda: len(site.jobs("build")) == 2)
    site.ends_with(IN_SAMPLE + 900)
    assert site.states("build") == ["failed", "done"]
    assert "/researchers/1/" not in site.web.output and "/researchers/<int:pk>/" in site.web.output


def test_tasks_delivered_twice_and_imports_at_once(site, redis):
    site.worker(), site.worker()
    first, second = bulk(700, "first"), bulk(300, "second")
    previews = [site.preview(first, "first.jsonl"), site.preview(second, "second.jsonl")]
    path = write_lines(site.folder / "first.jsonl", first)
    command = subprocess.Popen([*site.program, "import_records", path], env=site.env)
    for preview in previews * 2:
        site.staff.submit(f"/staff/jobs/{preview}/import/")
    for job, *_ in site.jobs("import") * 2:
        Celery(broker=redis.url, set_as_current=False).send_task("jobs.import", [job])
    assert command.wait() == 0
    site.ends_with(IN_SAMPLE + 1000)
    assert site.states("import") == ["done", "done"]
    assert site.count("scholars_authorship WHERE paper_id > 240") == 1000


@pytest.mark.skipif(not psutil.LINUX, reason="it limits another process's files")
def test_a_full_disk_and_then_a_truncated_file(site):
    process = site.worker().child("worker")
    site.add(bulk(50))
    # Writes then fail as on a full disk, which a test cannot make without being root.
    process.rlimit(resource.RLIMIT_FSIZE, (200_000, resource.RLIM_INFINITY))
    site.staff.submit("/staff/build/")
    wait_for(lambda: site.states("build") == ["failed"])
    assert "is the disk full?" in site.staff.get("/staff/").text and site.serves(IN_SAMPLE)
    [build] = (site.data / "builds").iterdir()
    process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)

    os.truncate(next(build.glob("*/arrays")), 200)
    for _ in range(8):
        assert "will appear after the next build" in site.staff.get("/researchers/1/").text
    assert not site.health()["build"]
    site.staff.submit("/staff/build/")
    site.ends_with(IN_SAMPLE + 50)

"""The staff page, jobs and the schedule."""

from datetime import timedelta

import pytest
from django.core.management.base import CommandError
from django.utils import timezone

from scholars import tasks
from scholars.database.locks import lock
from scholars.harvesting.sources import add_trusted_source
from scholars.jobs import queue
from scholars.models import Job, Paper, Source
from tests.scholars.harvesting.servers import Answer, error, listed

PAGE = "/staff/sources/"


@pytest.fixture(autouse=True)
def work(db, monkeypatch):
    """Jobs wait until this is called. It runs the harvests, and gives their number."""
    monkeypatch.setattr(queue, "send", lambda job: None)

    def work():
        waiting = Job.objects.filter(kind=Job.Kind.HARVEST, state=Job.State.QUEUED)
        return len([tasks.harvest(job.pk) for job in waiting])

    return work


@pytest.fixture
def source(server):
    return add_trusted_source(server.url)


@pytest.fixture
def beat(work, monkeypatch):
    """Let some hours pass, then do what beat and the worker would."""

    def beat(hours):
        later = timezone.now() + timedelta(hours=hours, seconds=1)
        monkeypatch.setattr(timezone, "now", lambda: later)
        tasks.harvest_due_sources()
        tasks.harvest_due_sources()
        return work()

    return beat


@pytest.mark.parametrize(
    "path", ["", "status/", "{}/", "{}/harvest/", "{}/missing/", "{}/pause/", "{}/remove/"]
)
def test_only_staff_get_in(client, django_user_model, source, path):
    url = PAGE + path.format(source.pk)
    assert all("/accounts/login/" in send(url).url for send in (client.get, client.post))
    client.force_login(django_user_model.objects.create_user("reader"))
    assert [send(url).status_code for send in (client.get, client.post)] == [403, 403]
    assert not Source.objects.get().paused and not Job.objects.exists()


def test_staff_add_a_source_and_see_how_it_went(admin_client, server, settings, work):
    settings.PRIVATE_HOSTS = ["127.0.0.1"]
    form = {"address": f"{server.url}?verb=Identify", "name": "<i>Ours", "every_hours": 24}
    assert "Queued" in admin_client.post(PAGE, form, follow=True).text
    assert "already has this address" in admin_client.post(PAGE, form).text
    assert work() == 1
    server.will_answer(error("badVerb", "<script>x</script>"))
    for _ in range(2):
        admin_client.post(f"{PAGE}{Source.objects.get().pk}/harvest/", {"full": ""})
    assert work() == 1 and "from" not in server.asked[0]
    page = admin_client.get(f"{PAGE}status/").text
    assert "1 new" in page and "&lt;script&gt;x" in page and "&lt;i&gt;Ours" in page
    assert Job.objects.order_by("pk").last().state == Job.State.FAILED


def test_a_new_address_keeps_the_papers_but_not_the_trust(admin_client, source, server):
    url = f"{PAGE}{source.pk}/"
    assert server.url in admin_client.get(url).text
    admin_client.post(url, {"address": server.url, "name": "New", "every_hours": 168})
    assert Source.objects.values_list("name", "every_hours", "trusted").get() == ("New", 168, True)
    admin_client.post(url, {"address": f"{server.base}/moved", "every_hours": 24})
    assert Source.objects.values_list("label", "trusted").get() == (source.label, False)


def test_a_removed_source_leaves_its_papers(admin_client, source, server, harvest, work):
    harvest()
    admin_client.post(f"{PAGE}{source.pk}/harvest/")
    admin_client.post(f"{PAGE}{source.pk}/remove/")
    work()
    assert (Job.objects.get().message, Paper.objects.count()) == ("It has been removed.", 1)
    assert "1 unchanged" in harvest(server.url, "--name", "Again")


def test_beat_harvests_daily_and_builds_after_a_change(source, beat, settings):
    assert tasks.harvest_due_sources.name in settings.CELERY_BEAT_SCHEDULE
    assert beat(0) == 1
    assert Job.objects.filter(kind=Job.Kind.BUILD).delete()[0] == 1
    assert [beat(23), beat(1)] == [0, 1]
    assert not Job.objects.filter(kind=Job.Kind.BUILD).exists()


def test_a_failing_source_is_tried_less_and_less(source, server, beat):
    server.will_answer(*[Answer(status=404)] * 2, listed("A"))
    assert [beat(hours) for hours in (0, 0.5, 0.5, 1, 1, 12)] == [1, 0, 1, 0, 1, 0]
    assert Source.objects.get().failures == 0


def test_a_paused_source_waits(admin_client, source, beat):
    assert "Paused" in admin_client.post(f"{PAGE}{source.pk}/pause/", follow=True).text
    assert beat(48) == 0
    admin_client.post(f"{PAGE}{source.pk}/pause/", {"resume": ""})
    assert beat(0) == 1


def test_a_source_is_never_harvested_twice_at_once(source, server, harvest):
    with lock(f"source-{source.pk}"), pytest.raises(CommandError, match="already"):
        harvest()
    assert server.queries == [] and Source.objects.get().failures == 0


def test_staff_see_and_choose_when_everything_is_harvested(admin_client, source, beat):
    beat(0)
    page = admin_client.get(PAGE).text
    assert "Harvested in full on" in page and "Next in full from" in page
    form = {"address": source.address, "every_hours": 24, "full_every_days": 0}
    assert "only when asked" in admin_client.post(f"{PAGE}{source.pk}/", form, follow=True).text


def test_staff_confirm_the_number_of_missing_records_that_they_saw(
    admin_client, server, source, beat, work, titles
):
    server.will_answer(listed(*"ABCDEFGHIJKLMNOP"), listed("A"))
    beat(0)
    beat(7 * 24)
    assert "15 records are missing" in admin_client.get(PAGE).text
    address = f"{PAGE}{source.pk}/missing/"
    assert "has changed" in admin_client.post(address, {"missing": "12"}, follow=True).text
    assert (work(), len(titles())) == (0, 16)
    admin_client.post(address, {"missing": "15"})
    assert "being harvested" in admin_client.post(address, {"missing": "15"}, follow=True).text
    assert (work(), titles()) == (1, ["A"])
    assert "missing" not in admin_client.get(PAGE).text

import re
import smtplib
import socket
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client
from django.utils import timezone

from recommender.models import Digest
from recommender.personal.digests import send_due_digests
from recommender.tasks import send_digests
from tests.records import planted


@pytest.fixture
def subscriber(built, sign_up, mail, eager):
    built(planted(12))
    browser = sign_up("pia", "birds0")
    browser.post("/feed/settings/", {"wants_digest": "on"})
    return browser


def test_digests_are_opt_in_weekly_never_empty_and_never_repeat(
    subscriber, sign_up, mail, monkeypatch
):
    sign_up("bo", "birds1")
    sign_up("new").post("/feed/settings/", {"wants_digest": "on"})
    today = timezone.localdate()
    for week in range(6):
        monkeypatch.setattr(timezone, "localdate", lambda week=week: today + timedelta(weeks=week))
        send_digests()
        send_digests()
        assert len(mail) <= week + 1
    papers = [re.findall(r"https://research.example.org/papers/(\d+)/", m.body) for m in mail]
    assert 0 < len(mail) < 6 and all(papers) and {m.to[0] for m in mail} == {"pia@example.org"}
    assert sum(map(len, papers)) == len(set().union(*papers))


@pytest.mark.parametrize(
    ("fault", "tries_again"),
    [(smtplib.SMTPDataError(451, b"later"), True), (TimeoutError(), False)],
)
def test_a_refused_digest_is_retried_but_not_one_that_may_have_gone(
    subscriber, monkeypatch, fault, tries_again
):
    def fail(*_):
        raise fault

    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", fail)
        assert send_due_digests([subscriber.reader.pk]) == 0
    assert send_due_digests([subscriber.reader.pk]) == tries_again


def test_a_digest_waits_for_the_mail_server_and_goes_through_it(subscriber, settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    settings.DEFAULT_FROM_EMAIL = "library@example.org"
    with pytest.raises(ConnectionRefusedError):
        send_due_digests([subscriber.reader.pk])
    assert not Digest.objects.exists()

    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(envelope.content)
            return "250 OK"

    server = Controller(inbox := Inbox(), "127.0.0.1", port)
    server.start()
    try:
        assert send_due_digests([subscriber.reader.pk]) == 1
    finally:
        server.stop()
    assert re.search(rb"List-Unsubscribe:\s+<https://research.example.org/unsub\S+>", inbox[0])


def test_one_click_unsubscribes_but_a_visit_or_a_forgery_does_not(subscriber, mail):
    send_due_digests([subscriber.reader.pk])
    link = mail[0].extra_headers["List-Unsubscribe"].strip("<>")
    assert link in mail[0].body
    path, stranger = (
        link.removeprefix("https://research.example.org"),
        Client(enforce_csrf_checks=True),
    )
    assert stranger.post(path.replace(":", "0:")).status_code == 404
    assert "Stop the weekly" in stranger.get(path).text
    assert "no more" in stranger.post(path, {"List-Unsubscribe": "One-Click"}).text
    subscriber.reader.refresh_from_db()
    assert not subscriber.reader.wants_digest

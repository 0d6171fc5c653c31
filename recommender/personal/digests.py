"""The weekly e-mail: never empty, never a paper twice, never two in one week."""

import logging
import smtplib
from datetime import date, datetime, timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.db import IntegrityError, transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from recommender.models import Digest, Reader, ReaderQuerySet
from recommender.personal.new_citations import Citing, described, newly_citing
from recommender.personal.own_feed import NewFirst, OwnFeed
from recommender.published.current import OpenBuild, current_build
from scholars.models.papers import lead_of

logger = logging.getLogger(__name__)
PAPERS = 8
NEW_PAPERS = 5  # of those, at most
CITATIONS = 10
UNSUBSCRIBE = signing.Signer(salt="unsubscribe")
# The server said no, so nothing went out. After any other fault the mail may have.
REFUSALS = (smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused)


def this_week() -> date:
    today = timezone.localdate()
    return today - timedelta(today.weekday())


def due_readers() -> ReaderQuerySet:
    wanting = Reader.objects.filter(wants_digest=True, user__is_active=True).exclude(user__email="")
    return wanting.exclude(digests__week=this_week()) if settings.HAS_MAIL else wanting.none()


def send_due_digests(readers: list[int]) -> int:
    """To those of these readers who are still due."""
    served = current_build()
    if served is None:
        return 0
    due = due_readers().filter(pk__in=readers)
    return sum(send_digest(served, reader, this_week()) for reader in due)


def send_digest(served: OpenBuild, reader: Reader, week: date) -> bool:
    """Raises OSError, having noted nothing, if the mail server cannot be reached."""
    own_feed = OwnFeed(served, reader)
    since = news_since(reader)
    citing = newly_citing(own_feed, since)
    without = sent_papers(reader) + [each.pk for each in citing[:CITATIONS]]
    papers = own_feed.new_first(since, NEW_PAPERS, PAPERS, without)
    if not (citing or papers.both):
        return False
    message = message_for(reader, week, citing, papers)
    with get_connection() as connection:
        try:
            with transaction.atomic():
                digest = reader.digests.create(week=week, build_seen=served.published)
                digest.papers.add(
                    *(paper.pk for paper in papers.both), *(each.pk for each in citing[:CITATIONS])
                )
        except IntegrityError:
            return False
        try:
            return bool(connection.send_messages([message]))
        except OSError as fault:
            logger.error("The digest for reader %s failed: %s", reader.pk, fault)
            if isinstance(fault, REFUSALS):
                digest.delete()
            return False


def news_since(reader: Reader) -> datetime:
    """The time of the build behind their last digest, or else a week ago."""
    latest = reader.digests.order_by("week").values_list("build_seen", flat=True).last()
    return latest or timezone.now() - timedelta(weeks=1)


def sent_papers(reader: Reader) -> list[int]:
    in_digests = Digest.papers.through.objects.filter(digest__reader=reader)
    return list(in_digests.values_list(lead_of("paper"), flat=True))


def message_for(reader: Reader, week: date, citing: list[Citing], papers: NewFirst) -> EmailMessage:
    leave = settings.PUBLIC_URL + reverse("unsubscribe", args=[UNSUBSCRIBE.sign(str(reader.pk))])
    context = {
        "citations": described(citing[:CITATIONS]),
        "more_citations": len(citing[CITATIONS:]),
        "sections": [("New papers for you", papers.new), ("Worth reading", papers.rest)],
        "site": settings.PUBLIC_URL,
        "unsubscribe": leave,
    }
    subject = "New citations and papers" if citing else "Papers"
    return EmailMessage(
        f"{subject} for you, week of {week.day} {week:%B}",
        render_to_string("mail/digest.txt", context),
        to=[reader.user.email],
        headers={
            "List-Unsubscribe": f"<{leave}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )

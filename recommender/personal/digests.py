"""The weekly e-mail: never empty, never a paper twice, never two in one week."""

import logging
import smtplib
from datetime import date, timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.db import IntegrityError, transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from recommender.feeds.wording import Recommendation
from recommender.models import Digest, Reader, ReaderQuerySet
from recommender.personal.own_feed import OwnFeed
from recommender.published.current import OpenBuild, current_build
from scholars.models.papers import lead_of

logger = logging.getLogger(__name__)
PAPERS = 8
NEW_PAPERS = 5  # of those, at most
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
    papers = unsent_papers(served, reader)
    if not papers:
        return False
    message = message_for(reader, week, papers)
    with get_connection() as connection:
        try:
            with transaction.atomic():
                digest = reader.digests.create(week=week)
                digest.papers.add(*(paper.pk for paper in papers))
        except IntegrityError:
            return False
        try:
            return bool(connection.send_messages([message]))
        except OSError as fault:
            logger.error("The digest for reader %s failed: %s", reader.pk, fault)
            if isinstance(fault, REFUSALS):
                digest.delete()
            return False


def unsent_papers(served: OpenBuild, reader: Reader) -> list[Recommendation]:
    """New papers first, then the best of the rest."""
    own_feed = OwnFeed(served, reader)
    in_digests = Digest.papers.through.objects.filter(digest__reader=reader)
    sent = list(in_digests.values_list(lead_of("paper"), flat=True))
    new = own_feed.new_lately(NEW_PAPERS, without=sent)
    taken = sent + [paper.pk for paper in new]
    return new + own_feed.for_you(PAPERS - len(new), without=taken)


def message_for(reader: Reader, week: date, papers: list[Recommendation]) -> EmailMessage:
    leave = settings.PUBLIC_URL + reverse("unsubscribe", args=[UNSUBSCRIBE.sign(str(reader.pk))])
    context = {"papers": papers, "site": settings.PUBLIC_URL, "unsubscribe": leave}
    return EmailMessage(
        f"Papers for you, week of {week.day} {week:%B}",
        render_to_string("mail/digest.txt", context),
        to=[reader.user.email],
        headers={
            "List-Unsubscribe": f"<{leave}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )

"""Save, hide and open."""

from django.db import transaction

from recommender.models import Feedback, Reader
from scholars.models import Paper
from scholars.models.papers import admitted

VERDICTS = (Feedback.Kind.SAVED, Feedback.Kind.HIDDEN)


@transaction.atomic
def set_verdict(reader: Reader, paper: Paper, verdict: str | None) -> None:
    """A paper is saved, hidden or neither."""
    reader.feedback.filter(paper=paper, kind__in=VERDICTS).delete()
    if verdict:
        reader.feedback.create(paper=paper, kind=verdict)


def verdict_on(reader: Reader, paper: Paper) -> str | None:
    return (
        reader.feedback.filter(paper=paper, kind__in=VERDICTS)
        .values_list("kind", flat=True)
        .first()
    )


def note_opened(reader: Reader, paper: Paper) -> None:
    if reader.count_opened:
        reader.feedback.get_or_create(paper=paper, kind=Feedback.Kind.OPENED)


def count_opened(reader: Reader, wanted: bool) -> None:
    """Turning it off also forgets what was opened."""
    reader.count_opened = wanted
    reader.save(update_fields=["count_opened"])
    if not wanted:
        reader.feedback.filter(kind=Feedback.Kind.OPENED).delete()


def marked(reader: Reader, kind: str) -> list[int]:
    """The visible papers, the latest first."""
    rows = reader.feedback.filter(admitted("paper__"), kind=kind)
    return list(rows.order_by("-pk").values_list("paper", flat=True))

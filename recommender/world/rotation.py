"""Take turns among the things that are asked of OpenAlex again and again."""

from collections.abc import Iterable
from datetime import date, timedelta

from recommender.world.models import Question, today


def due(kind: str, subjects: Iterable[str], days: int) -> list[str]:
    """Those that were not asked in so many days, the longest waiting first and else in the order
    given."""
    asked = dict(Question.objects.filter(kind=kind).values_list("subject", "asked"))
    latest = today() - timedelta(days)
    waiting = [one for one in dict.fromkeys(subjects) if asked.get(one, date.min) <= latest]
    return sorted(waiting, key=lambda subject: asked.get(subject, date.min))


def todays_share(kind: str, subjects: list[str], a_day: int) -> list[str]:
    """The first of them. What an earlier fetch asked today counts."""
    return subjects[: max(a_day - Question.objects.filter(kind=kind, asked=today()).count(), 0)]


def note_asked(kind: str, subjects: Iterable[str]) -> None:
    Question.objects.bulk_create(
        [Question(kind=kind, subject=subject, asked=today()) for subject in set(subjects)],
        update_conflicts=True,
        unique_fields=["kind", "subject"],
        update_fields=["asked"],
    )

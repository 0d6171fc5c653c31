"""Keep readers in step with accounts and with staff's edits, so that no page has to."""

from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class RecommenderConfig(AppConfig):
    name = "recommender"

    def import_models(self) -> None:
        super().import_models()
        import_module("recommender.world.models")

    def ready(self) -> None:
        from scholars.models.repository import asking_what_is_kept, records_edited

        post_save.connect(make_reader, sender=settings.AUTH_USER_MODEL)
        records_edited.connect(place_papers)
        asking_what_is_kept.connect(kept_by_readers)


def make_reader(instance: Any, created: bool, raw: bool, **_: Any) -> None:
    """Every account has a reader, however it was made. A fixture (`raw`) brings its own."""
    from recommender.models import Reader

    if created and not raw:
        Reader.objects.create(user=instance)


def place_papers(**_: Any) -> None:
    """A merge, a split or an edit may have given someone papers."""
    from recommender.personal.own_papers import place_own_papers  # it imports SciPy

    place_own_papers()


def kept_by_readers(pks: list[int], **_: Any) -> set[int]:
    """Those of these papers that someone has saved, hidden or put in an interest."""
    from recommender.models import Feedback, Interest
    from scholars.database.bulk import among

    verdicts = Feedback.objects.exclude(kind=Feedback.Kind.OPENED)
    tables = (verdicts, Interest.papers.through.objects.all())
    chosen = among("paper", pks)
    return {pk for rows in tables for pk in rows.filter(chosen).values_list("paper", flat=True)}

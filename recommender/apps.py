"""Keep readers in step with accounts and with staff's edits, so that no page has to."""

from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class RecommenderConfig(AppConfig):
    name = "recommender"

    def ready(self) -> None:
        from scholars.models.repository import records_edited

        post_save.connect(make_reader, sender=settings.AUTH_USER_MODEL)
        records_edited.connect(place_papers)


def make_reader(instance: Any, created: bool, raw: bool, **_: Any) -> None:
    """Every account has a reader, however it was made. A fixture (`raw`) brings its own."""
    from recommender.models import Reader

    if created and not raw:
        Reader.objects.create(user=instance)


def place_papers(**_: Any) -> None:
    """A merge, a split or an edit may have given someone papers."""
    from recommender.personal.own_papers import place_own_papers  # it imports SciPy

    place_own_papers()

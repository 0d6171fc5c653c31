"""Staff's decisions about topics and phrases. They hold for every later build."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F

from keywords.models import BlockedPhrase, Topic
from keywords.topics.labels import phrase_key
from recommender.artefact import Build
from recommender.models import Publication
from recommender.tree import Curation


def read_curation() -> Curation:
    topics = list(Topic.objects.curated().defer("phrases"))
    blocked = BlockedPhrase.objects.values_list("spelling", flat=True)
    return Curation(
        names={topic.pk: topic.name for topic in topics if topic.name},
        merged_into={topic.pk: topic.merged_into_id for topic in topics if topic.merged_into_id},
        hidden=frozenset(topic.pk for topic in topics if topic.hidden),
        blocked_phrases=tuple(map(phrase_key, blocked)),
    )


@contextmanager
def curating() -> Iterator[None]:
    with transaction.atomic():
        Publication.objects.update(edits=F("edits") + 1)
        yield


def change_topic(pk: int, **decisions: Any) -> None:
    """Set its `name`, `hidden` or `merged_into`."""
    with curating():
        if target := decisions.get("merged_into"):
            # The two may be merged the other way round, from a page that was open before.
            Topic.objects.filter(pk=target).update(merged_into=None)
        Topic.objects.filter(pk=pk).update(**decisions)


def block_phrase(build: Build, spelling: str) -> bool:
    """False if the build has no such phrase."""
    if phrase_key(spelling) not in build.phrase_keys:
        return False
    with curating():
        BlockedPhrase.objects.get_or_create(spelling=spelling)
    return True


def unblock_phrase(pk: int) -> None:
    with curating():
        BlockedPhrase.objects.filter(pk=pk).delete()

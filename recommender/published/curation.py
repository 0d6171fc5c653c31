"""Staff's decisions about topics and phrases. One about a topic is anchored to its papers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F

from keywords.models import BlockedPhrase, Topic
from keywords.numerics.matrices import Array
from keywords.text.phrase_keys import phrase_key
from recommender.artefact.contents import Build
from recommender.corpus.matrices import Corpus
from recommender.models import PublishedBuild
from recommender.published.current import OpenBuild, current_build


@contextmanager
def curating() -> Iterator[None]:
    """One change to topics at a time, whether staff make it or a build."""
    with transaction.atomic():
        PublishedBuild.objects.select_for_update().first()
        yield
        # Not before, or a build that is opened meanwhile would pass for the changed one.
        PublishedBuild.objects.update(edits=F("edits") + 1)


def change_topic(pk: int, **decisions: Any) -> None:
    """Set its `name`, `hidden` or `merged_into`."""
    with curating():
        target = decisions.get("merged_into")
        served = current_build()
        if served:
            for topic in Topic.objects.filter(pk__in=[pk, target or pk]):
                anchor_as_shown(topic, served)
        if target:
            # The two may be merged the other way round, from a page that was open before.
            Topic.objects.filter(pk=target).update(merged_into=None)
        Topic.objects.filter(pk=pk).update(**decisions)


def restore_topic(pk: int) -> None:
    """Undo a merge or a hiding. Of a topic that is gone, the name is forgotten too."""
    with curating():
        change_topic(pk, hidden=False, merged_into=None)
        served = current_build()
        if served and not served.has_branch(pk):
            Topic.objects.filter(pk=pk).update(name="")


def anchor_as_shown(topic: Topic, served: OpenBuild) -> None:
    """One that is not shown keeps the papers and the label that it had."""
    tier = served.tree.fields if topic.is_field else served.tree.topics
    if topic.pk not in tier.rows:
        return
    topic.label = tier.labels[tier.rows[topic.pk]]
    anchor_to(topic, served.as_built.corpus, served.papers_as_built(topic.pk))
    topic.save(update_fields=["label", "papers", "newest_paper"])


def anchor_to(topic: Topic, corpus: Corpus, is_in_it: Array) -> None:
    topic.papers = corpus.papers.pks[is_in_it & ~corpus.outside].tolist()
    topic.newest_paper = int(corpus.papers.pks.max(initial=0))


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

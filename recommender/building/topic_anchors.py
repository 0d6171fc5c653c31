"""Find the papers of stored topics in a new corpus, so that staff's decisions stay with them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keywords.models import Topic
from keywords.numerics.matrices import Sparse, strongest, unit_rows
from keywords.topics.anchors import Anchor
from keywords.topics.placing import nearest
from keywords.topics.signatures import as_weights
from keywords.vectors.features import Features
from keywords.vectors.weighting import tf_idf
from recommender.building.algorithms.pipeline import Anchors
from recommender.corpus.matrices import Corpus
from recommender.published.curation import anchor_to
from scholars.models import Paper


@dataclass(frozen=True)
class StoredTopics:
    """What the database says of topics and fields as a build starts."""

    decided: list[Topic]  # those that staff have worked on
    tiers_to_anchor: list[list[Topic]]  # all topics, or all fields, if a decided one lacks papers
    work_of_copy: dict[int, int]  # by pk, as a topic's papers may since have been folded


def read_stored_topics() -> StoredTopics:
    tiers_to_anchor = []
    for is_field in (False, True):
        tier = Topic.objects.filter(is_field=is_field, successor=None)
        if tier.curated().filter(newest_paper=0).exists():
            tiers_to_anchor.append(list(tier.order_by("pk")))
    copies = Paper.objects.exclude(duplicate_of=None)
    return StoredTopics(
        decided=list(Topic.objects.curated()),
        tiers_to_anchor=tiers_to_anchor,
        work_of_copy=dict(copies.values_list("pk", "duplicate_of")),
    )


class TopicAnchors:
    """Stored topics, as papers of this corpus. It makes no query."""

    def __init__(self, corpus: Corpus, features: Features, stored: StoredTopics) -> None:
        self.corpus = corpus
        self.features = features
        self.work_of_copy = stored.work_of_copy
        self.decided = {topic.pk: topic for topic in stored.decided}
        self.anchored_by_phrases: list[Topic] = []
        if len(corpus.papers):
            for tier in stored.tiers_to_anchor:
                self.anchor_by_phrases(tier)

    @cached_property
    def terms(self) -> Sparse:
        return tf_idf(self.features.term_counts)

    def anchor(self, topic: Topic, terms: Sparse | None = None) -> Anchor:
        rows = self.corpus.papers
        papers = np.zeros(len(rows), bool)
        papers[rows.rows_of(self.work_of_copy.get(pk, pk) for pk in topic.papers)] = True
        return Anchor.of(papers, rows.pks > topic.newest_paper, ~self.corpus.outside, terms)

    def to_look_for(self) -> Anchors:
        """Those of the decided topics and fields, from the oldest."""
        decided = sorted(self.decided.values(), key=lambda topic: (topic.newest_paper, topic.pk))
        return Anchors(
            topics=[self.anchor(topic, self.terms) for topic in decided if not topic.is_field],
            fields=[self.anchor(topic, self.terms) for topic in decided if topic.is_field],
        )

    def anchor_by_phrases(self, tier: list[Topic]) -> None:
        """A decision from an older backup has phrases alone. It gets the papers that those
        describe better than any other topic's do."""
        weights = as_weights([topic.phrases for topic in tier], self.features.phrases)
        of_paper, _ = nearest(tf_idf(self.features.phrase_counts), unit_rows(weights))
        for row, topic in enumerate(tier):
            if topic.pk not in self.decided or topic.newest_paper:
                continue
            anchor_to(topic, self.corpus, of_paper == row)
            heaviest = strongest(weights[[row]], 1).indices
            topic.label = self.features.spellings[heaviest[0]] if len(heaviest) else ""
            self.decided[topic.pk] = topic
            self.anchored_by_phrases.append(topic)


def store_phrase_anchors(anchors: TopicAnchors) -> None:
    """Unless staff have anchored the topic themselves while the build ran."""
    for topic in anchors.anchored_by_phrases:
        Topic.objects.filter(pk=topic.pk, newest_paper=0).update(
            papers=topic.papers, newest_paper=topic.newest_paper, label=topic.label
        )


def has_missed_a_decision(anchors: TopicAnchors, ids: list[int]) -> bool:
    """One was made while the build ran, on a topic that is not among these."""
    # A topic's newest paper tells one of its anchors from a later one.
    looked_for = {(topic.pk, topic.newest_paper) for topic in anchors.decided.values()}
    decided_now = set(Topic.objects.curated().values_list("pk", "newest_paper"))
    return any(pk not in ids for pk, _ in decided_now - looked_for)

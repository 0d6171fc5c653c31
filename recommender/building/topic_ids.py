"""Carry topics' ids from one build to the next, and with them addresses and staff's decisions."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from keywords.models import Topic
from keywords.numerics.matrices import Array, Sparse, strongest, unit_rows
from keywords.topics.anchors import Anchor
from keywords.topics.placing import nearest
from keywords.topics.signatures import Signature, as_weights, signatures
from keywords.topics.tree import Topics
from keywords.vectors.features import Features
from keywords.vectors.weighting import tf_idf
from recommender.building.algorithms.pipeline import Anchors
from recommender.corpus.matrices import Corpus
from recommender.published.curation import anchor_to
from scholars.models import Paper

SAME_TOPIC = 0.3  # cosine of the phrase weights
LEAST_SHARE = 1 / 3  # of a decided topic's papers, for another to take its id
FOUND = ("phrases", "successor", "papers", "newest_paper")


class Continuity:
    """Between the stored topics and a new build of this corpus."""

    def __init__(self, corpus: Corpus, features: Features) -> None:
        self.corpus, self.features = corpus, features
        copies = Paper.objects.exclude(duplicate_of=None)
        self.leads = dict(copies.values_list("pk", "duplicate_of"))
        self.looked_for: set[tuple[int, int]] = set()

    @cached_property
    def terms(self) -> Sparse:
        return tf_idf(self.features.term_counts)

    def anchor(self, topic: Topic, terms: Sparse | None = None) -> Anchor:
        rows = self.corpus.papers
        papers = np.zeros(len(rows), bool)
        papers[rows.rows_of(self.leads.get(pk, pk) for pk in topic.papers)] = True
        return Anchor.of(papers, rows.pks > topic.newest_paper, ~self.corpus.outside, terms)

    def decided(self, *, fields: bool) -> dict[int, Anchor]:
        """The anchors of those that staff have worked on, by id, from the oldest."""
        topics = Topic.objects.curated().filter(is_field=fields).order_by("newest_paper", "pk")
        return {topic.pk: self.anchor(topic, self.terms) for topic in topics}

    def to_look_for(self) -> Anchors:
        for fields in (False, True):
            self.anchor_by_phrases(fields=fields)
        self.looked_for = decisions()
        return Anchors(
            topics=list(self.decided(fields=False).values()),
            fields=list(self.decided(fields=True).values()),
        )

    def has_missed_a_decision(self, ids: list[int]) -> bool:
        """One was made while the build ran, on a topic that is not among these."""
        return any(pk not in ids for pk, _ in decisions() - self.looked_for)

    def anchor_by_phrases(self, *, fields: bool) -> None:
        """A decision from an older backup has phrases alone. It gets the papers that those
        describe better than any other topic's do."""
        tier = Topic.objects.filter(is_field=fields, successor=None)
        unanchored = tier.curated().filter(newest_paper=0)
        if not (unanchored.exists() and len(self.corpus.papers)):
            return
        topics = list(tier.order_by("pk"))
        weights = as_weights([topic.phrases for topic in topics], self.features.phrases)
        of_paper, _ = nearest(tf_idf(self.features.phrase_counts), unit_rows(weights))
        for row, topic in enumerate(topics):
            anchor_to(topic, self.corpus, of_paper == row)
            heaviest = strongest(weights[[row]], 1).indices
            label = self.features.spellings[heaviest[0]] if len(heaviest) else ""
            unanchored.filter(pk=topic.pk).update(
                papers=topic.papers, newest_paper=topic.newest_paper, label=label
            )

    def ids_of(self, found: Topics, *, fields: bool = False) -> list[int]:
        """An id for each new topic: its forerunner's, if it has one. The caller is `curating`.

        A topic that is gone gets the new one most like it as its successor.
        """
        earlier = list(Topic.objects.filter(is_field=fields).order_by("pk"))
        decided = self.decided(fields=fields)
        phrases = signatures(found, self.features.phrases)
        likeness = likeness_of([topic.phrases for topic in earlier], phrases)
        claims, resemblance = np.zeros((2, *likeness.shape))
        for old, topic in enumerate(earlier):
            anchor = decided.get(topic.pk) or self.anchor(topic)
            shares = anchor.share_in(found.of_paper, len(found))
            may_be = anchor.may_be(found.of_paper, len(found))
            resemblance[old] = shares if shares.any() else likeness[old]
            if topic.pk in decided:
                # These choose first: no sum of cosines outweighs one of their claims.
                claims[old] = np.where(may_be & (shares >= LEAST_SHARE), len(found) + shares, 0)
            else:
                is_alike = (likeness[old] >= SAME_TOPIC) & (may_be | ~anchor.papers.any())
                claims[old] = np.where(is_alike, likeness[old], 0)
        pairs = zip(*linear_sum_assignment(claims, maximize=True), strict=True)
        forerunners = {new: earlier[old] for old, new in pairs if claims[old, new]}

        ids = []
        for new, signature in enumerate(phrases):
            topic = forerunners.get(new) or Topic(is_field=fields)
            topic.phrases, topic.successor = signature, None
            if topic.pk not in decided:
                anchor_to(topic, self.corpus, found.of_paper == new)
            topic.save(update_fields=FOUND if topic.pk else None)
            ids.append(topic.pk)
        for topic, scores in zip(earlier, resemblance, strict=True):
            if topic.pk not in ids:
                topic.successor_id = ids[scores.argmax()] if scores.any() else None
                topic.save(update_fields=["successor"])
        return ids


def decisions() -> set[tuple[int, int]]:
    """Each decided topic's id, and what tells one of its anchors from a later one."""
    return set(Topic.objects.curated().values_list("pk", "newest_paper"))


def likeness_of(earlier: Sequence[Signature], later: Sequence[Signature]) -> Array:
    """Earlier by later topics: the cosine of their phrase weights."""
    if not (any(earlier) and any(later)):
        return np.zeros((len(earlier), len(later)))
    vectors = DictVectorizer().fit_transform([*earlier, *later])
    return cosine_similarity(vectors[: len(earlier)], vectors[len(earlier) :])

"""Carry topics' ids from one build to the next, and with them addresses and staff's decisions."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from keywords.models import Topic
from keywords.numerics.matrices import Array
from keywords.topics.signatures import Signature, signatures
from keywords.topics.tree import Topics
from recommender.building.topic_anchors import TopicAnchors
from recommender.published.curation import anchor_to

SAME_TOPIC = 0.3  # cosine of the phrase weights
LEAST_SHARE = 1 / 3  # of a decided topic's papers, for another to take its id
SET_BY_BUILDS = ("phrases", "successor", "papers", "newest_paper")


def assign_ids(found: Topics, anchors: TopicAnchors, *, fields: bool) -> list[int]:
    """An id for each new topic: its forerunner's, if it has one. The caller is `curating`.

    A topic that is gone gets the new one most like it as its successor.
    """
    earlier = list(Topic.objects.filter(is_field=fields).order_by("pk"))
    decided = set(Topic.objects.curated().values_list("pk", flat=True))
    phrases = signatures(found, anchors.features.phrases)
    likeness = likeness_of([topic.phrases for topic in earlier], phrases)
    claims = np.zeros(likeness.shape)
    resemblance = np.zeros(likeness.shape)
    for old, topic in enumerate(earlier):
        anchor = anchors.anchor(topic, anchors.terms if topic.pk in decided else None)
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
        topic.phrases = signature
        topic.successor = None
        if topic.pk not in decided:
            anchor_to(topic, anchors.corpus, found.of_paper == new)
        topic.save(update_fields=SET_BY_BUILDS if topic.pk else None)
        ids.append(topic.pk)
    for topic, scores in zip(earlier, resemblance, strict=True):
        if topic.pk not in ids:
            topic.successor_id = ids[scores.argmax()] if scores.any() else None
            topic.save(update_fields=["successor"])
    return ids


def likeness_of(earlier: Sequence[Signature], later: Sequence[Signature]) -> Array:
    """Earlier by later topics: the cosine of their phrase weights."""
    if not (any(earlier) and any(later)):
        return np.zeros((len(earlier), len(later)))
    vectors = DictVectorizer().fit_transform([*earlier, *later])
    return cosine_similarity(vectors[: len(earlier)], vectors[len(earlier) :])

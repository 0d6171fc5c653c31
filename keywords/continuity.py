"""Carry topics' ids, and so their addresses, from one build to the next."""

from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from keywords.models import Topic

SAME_TOPIC = 0.3  # cosine of the phrase weights


def topic_ids(signatures: list[dict[str, float]]) -> list[int]:
    """An id for each new topic, given as phrase weights: its forerunner's, if it has one.

    A topic that is gone gets the new one most like it as its successor.
    """
    earlier = list(Topic.objects.order_by("pk"))
    topics = [Topic(phrases=phrases) for phrases in signatures]
    if earlier and topics:
        vectors = DictVectorizer().fit_transform([topic.phrases for topic in earlier + topics])
        likeness = cosine_similarity(vectors[: len(earlier)], vectors[len(earlier) :])
        for old, new in zip(*linear_sum_assignment(likeness, maximize=True), strict=True):
            if likeness[old, new] >= SAME_TOPIC:
                topics[new].pk = earlier[old].pk
    for topic in topics:
        topic.save()

    current = [topic.pk for topic in topics]
    for old, topic in enumerate(earlier):
        if topic.pk not in current:
            alike = topics and likeness[old].any()
            topic.successor = topics[likeness[old].argmax()] if alike else None
            topic.save()
    return current

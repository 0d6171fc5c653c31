"""Carry topics' ids, and so their addresses, from one build to the next."""

from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from keywords.models import Topic
from keywords.topics.signatures import Signature

SAME_TOPIC = 0.3  # cosine of the phrase weights


def topic_ids(signatures: list[Signature], *, fields: bool = False) -> list[int]:
    """An id for each new topic, given as phrase weights: its forerunner's, if it has one.

    A topic that is gone gets the new one most like it as its successor.
    """
    earlier = list(Topic.objects.filter(is_field=fields).order_by("pk"))
    topics = [Topic(phrases=phrases, is_field=fields) for phrases in signatures]
    if earlier and topics:
        vectors = DictVectorizer().fit_transform([topic.phrases for topic in earlier + topics])
        likeness = cosine_similarity(vectors[: len(earlier)], vectors[len(earlier) :])
        curated = set(Topic.objects.curated().values_list("pk", flat=True))
        # What staff have decided about a topic is lost with its id, so those choose first.
        claims = likeness * [[2 if topic.pk in curated else 1] for topic in earlier]
        for old, new in zip(*linear_sum_assignment(claims, maximize=True), strict=True):
            if claims[old, new] >= SAME_TOPIC:
                topics[new].pk = earlier[old].pk
    for topic in topics:
        # Staff may be renaming it at this moment.
        topic.save(update_fields=["phrases", "successor"] if topic.pk else None)

    current = [topic.pk for topic in topics]
    for old, topic in enumerate(earlier):
        if topic.pk not in current:
            alike = topics and likeness[old].any()
            topic.successor = topics[likeness[old].argmax()] if alike else None
            topic.save(update_fields=["successor"])
    return current


def curated_signatures() -> list[Signature]:
    """The topics that staff have worked on, which the next build looks for again."""
    topics = Topic.objects.curated().filter(is_field=False).order_by("pk")
    return list(topics.values_list("phrases", flat=True))

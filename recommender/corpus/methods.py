"""The two methods, as settings for the same stages of a build."""

from dataclasses import dataclass

from keywords.topics import settings as topic_settings
from keywords.topics.settings import TopicSettings


@dataclass(frozen=True)
class Method:
    topics: TopicSettings
    alpha: float = 0.5  # in U′ = U + αRU
    min_cosine: float = 0.05  # between a member's mixed profile and the topic
    min_share_of_best: float = 0.0  # of the member's cosine with their closest topic
    papers_share: float = 0.0  # of that closeness, which comes from the topics of their papers


DEFAULT = "default"  # the method whose topics and communities pages show
CLASSIC = "classic"
METHODS = {
    DEFAULT: Method(topic_settings.DEFAULT, min_cosine=0, min_share_of_best=0.45, papers_share=0.6),
    CLASSIC: Method(topic_settings.CLASSIC),
}

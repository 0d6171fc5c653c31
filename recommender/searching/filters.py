"""Narrow a search by years, topic and origin."""

from dataclasses import dataclass

from keywords.numerics.matrices import Array
from recommender.published.current import OpenBuild


@dataclass(frozen=True)
class Filters:
    since: int | None = None
    until: int | None = None
    topic: int | None = None  # the id of a topic or a field
    ours: bool = False  # leave out papers from outside the university

    def papers(self, served: OpenBuild) -> Array:
        """Whether each paper passes. An undated one passes no filter of years."""
        corpus, tree = served.build.corpus, served.tree
        passes = corpus.papers.present.copy()
        if self.ours:
            passes &= ~corpus.outside
        if self.since or self.until:
            passes &= (corpus.years >= (self.since or 1)) & (corpus.years <= (self.until or 9999))
        if self.topic:
            tier = tree.fields if self.topic in tree.field_ids else tree.topics
            passes &= tier.communities.topics.of_paper == tier.rows.get(self.topic, len(tier))
        return passes

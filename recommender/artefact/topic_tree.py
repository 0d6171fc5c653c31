"""The fields and topics that people see: the build's, as staff have renamed, merged and hidden
them. That happens as a build is opened, so a change shows at once and needs no new build."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from keywords.numerics.matrices import Array, binary, entries, scale_columns
from keywords.text.phrase_keys import label_key
from keywords.topics.labels import without_echoes
from keywords.topics.placing import NO_TOPIC, membership
from recommender.artefact.contents import Build
from recommender.corpus.communities import Communities
from recommender.corpus.methods import DEFAULT

PHRASES = 24
MAX_YEARS = 40
UNNAMED = "unnamed topic"


@dataclass(frozen=True)
class Curation:
    """What staff have decided, by topic id."""

    names: dict[int, str] = field(default_factory=dict)
    merged_into: dict[int, int] = field(default_factory=dict)
    hidden: frozenset[int] = frozenset()
    blocked_phrases: tuple[int, ...] = ()  # by key


@dataclass(frozen=True)
class Tier:
    """The topics, or the fields."""

    build: Build
    communities: Communities
    ids: list[int]
    names: dict[int, str]  # by id, where the heaviest phrase is not the label

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows(self) -> dict[int, int]:
        return {pk: row for row, pk in enumerate(self.ids)}

    @cached_property
    def phrases(self) -> list[list[str]]:
        heaviest = self.communities.topics.heaviest_phrases
        return [
            self.build.spelled(heaviest(row, 2 * PHRASES))[:PHRASES] for row in range(len(self))
        ]

    @cached_property
    def labels(self) -> list[str]:
        """No two alike: a topic passes over a phrase that already names a larger one."""
        labels = [self.names.get(pk, "") for pk in self.ids]
        for row in np.argsort(-self.papers, kind="stable"):
            if not labels[row]:
                taken = set(map(label_key, labels))
                free = (phrase for phrase in self.phrases[row] if label_key(phrase) not in taken)
                labels[row] = next(free, UNNAMED)
        return labels

    @cached_property
    def papers(self) -> Array:
        """How many each has, of the repository's own."""
        ours = self.communities.topics.of_paper[~self.build.corpus.outside]
        return np.bincount(ours[ours != NO_TOPIC], minlength=len(self))

    @cached_property
    def people(self) -> Array:
        """The size of each community, counting our own researchers alone."""
        return (self.build.corpus.ours @ binary(self.communities.members)).astype(int)

    @cached_property
    def years(self) -> Array:
        """Those that trends cover. A few stray years must not squeeze the rest."""
        corpus = self.build.corpus
        dated = corpus.years[(corpus.years > 0) & ~corpus.outside]
        if not len(dated):
            return dated
        first, last = np.quantile(dated, [0.005, 0.995], method="nearest")
        return np.arange(max(first, last - MAX_YEARS + 1), last + 1)

    @cached_property
    def trends(self) -> Array:
        """Rows by years: the number of papers."""
        corpus = self.build.corpus
        counted = np.isin(corpus.years, self.years) & ~corpus.outside
        places = np.where(counted, np.searchsorted(self.years, corpus.years), NO_TOPIC)
        by_topic = membership(self.communities.topics.of_paper, len(self))
        return (by_topic @ membership(places, len(self.years)).T).toarray().astype(int)


@dataclass(frozen=True)
class Tree:
    topics: Tier
    field_of: Array  # each topic's row among the fields
    field_ids: list[int]

    @cached_property
    def fields(self) -> Tier:
        """A field is named after its two most prominent topics, unless staff have named it."""
        topics = self.topics
        weights = topics.communities.topics.phrases
        heaviest = [entries(weights, row)[1].max(initial=0) for row in range(len(topics))]
        prominence = heaviest * topics.papers
        names = {}
        for row, pk in enumerate(self.field_ids):
            parts = sorted(self.topics_in(row), key=lambda topic: -prominence[topic])
            labels = without_echoes([topics.labels[topic] for topic in parts])
            names[pk] = " · ".join(labels[:2])
        communities = topics.communities.regrouped(self.field_of)
        return Tier(topics.build, communities, self.field_ids, names | topics.names)

    def topics_in(self, field: int) -> list[int]:
        """The largest first."""
        rows = np.flatnonzero(self.field_of == field)
        return rows[np.argsort(-self.topics.papers[rows], kind="stable")].tolist()


def curated(
    build: Build, topic_ids: list[int], field_ids: list[int], curation: Curation
) -> tuple[Build, Tree]:
    """The build with staff's merges, hidings and blocked phrases applied, and its tree."""
    homes = [home_of(pk, set(topic_ids), curation) for pk in topic_ids]
    sizes = Tier(build, build.shown, topic_ids, {}).papers
    with_papers = {home for home, size in zip(homes, sizes, strict=True) if size}
    shown = [pk for pk in topic_ids if pk in with_papers]
    communities, telling = build.shown, build.telling
    if shown != topic_ids:
        new_rows = [shown.index(home) if home in shown else NO_TOPIC for home in homes]
        communities = communities.regrouped(np.array(new_rows))
    if curation.blocked_phrases:
        allowed = ~np.isin(build.phrase_keys, curation.blocked_phrases)
        topics = communities.topics
        topics = replace(topics, phrases=scale_columns(topics.phrases, allowed))
        communities = replace(communities, topics=topics)
        telling = telling & allowed
    fields, field_of = np.unique(build.fields[np.isin(topic_ids, shown)], return_inverse=True)
    all_methods = build.communities | {DEFAULT: communities}
    build = replace(build, communities=all_methods, telling=telling, fields=field_of)
    tier = Tier(build, communities, shown, curation.names)
    return build, Tree(tier, field_of, [field_ids[row] for row in fields])


def home_of(pk: int, present: set[int], curation: Curation) -> int | None:
    """The topic under which this one is shown, if it is shown. A merge with a topic that is gone
    lapses, but what was hidden with that topic stays hidden."""
    path = [pk]
    target = curation.merged_into.get(pk)
    while target and target not in path:
        path.append(target)
        target = curation.merged_into.get(target)
    home = next(topic for topic in reversed(path) if topic in present)
    return None if curation.hidden & {home, path[-1]} else home

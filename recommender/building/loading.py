"""Step 2 of a build: read from the database all that it needs, so that computing makes no query."""

from dataclasses import dataclass

from keywords.runtime.progress import Progress
from keywords.text.types import Text
from keywords.vectors.features import Features, gather
from keywords.workers.analysis_cache import analyses_of
from recommender.building.affiliations import read_affiliations
from recommender.building.reading import read_corpus
from recommender.building.topic_anchors import StoredTopics, read_stored_topics
from recommender.corpus.matrices import Corpus, Rows
from recommender.corpus.network_map import Affiliations, NetworkMap, carried_over
from recommender.published.current import stored_build
from scholars.classification.suggesting import Filing, read_filing
from scholars.network.layout import Layout


@dataclass(frozen=True)
class Records:
    """What must be read while no record can change."""

    corpus: Corpus
    texts: list[Text]
    affiliations: Affiliations


@dataclass(frozen=True)
class Inputs:
    """All that a build is computed from."""

    corpus: Corpus
    features: Features
    filing: Filing
    stored_topics: StoredTopics
    starting_map: NetworkMap  # today's affiliations, with people where the last build put them


def load_records(progress: Progress) -> Records:
    """The caller holds the "records" lock."""
    progress("Reading records")
    corpus, texts = read_corpus()
    return Records(corpus, texts, read_affiliations(corpus))


def load_inputs(records: Records, progress: Progress) -> Inputs:
    # Analyses stream from their cache, which first analyses any text that it lacks.
    features = gather(analyses_of(records.texts, progress, are_all=True))
    return Inputs(
        corpus=records.corpus,
        features=features,
        filing=read_filing(),
        stored_topics=read_stored_topics(),
        starting_map=NetworkMap(read_layout(records.corpus.people), records.affiliations),
    )


def read_layout(people: Rows) -> Layout:
    """Where the build being served has these people on its map."""
    before = stored_build()
    if before is None:
        return Layout.blank(len(people))
    return carried_over(before.network_map.layout, before.corpus.people, people)

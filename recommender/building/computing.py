"""Step 3 of a build: compute all that will be published. Nothing here makes a query."""

from dataclasses import dataclass

from keywords.runtime.progress import Progress
from recommender.artefact.contents import Build
from recommender.building.algorithms.pipeline import compute
from recommender.building.loading import Inputs
from recommender.building.preparing import Plan
from recommender.building.topic_anchors import TopicAnchors
from scholars.classification.suggesting import SuggestionRow, suggest_subjects


@dataclass(frozen=True)
class Results:
    build: Build
    anchors: TopicAnchors
    suggestions: list[SuggestionRow]  # of subjects


def compute_results(inputs: Inputs, plan: Plan, progress: Progress) -> Results:
    corpus, features = inputs.corpus, inputs.features
    analysed = corpus.analysed()
    anchors = TopicAnchors(analysed, features, inputs.stored_topics)
    build = compute(
        corpus,
        features,
        progress,
        kept=anchors.to_look_for(),
        before=plan.to_update,
        starting_map=inputs.starting_map,
        extent=plan.extent,
    )
    # These come last, so that they are not held while the stages above need most memory.
    suggestions = suggest_subjects(
        inputs.filing, analysed.papers.pks, features, analysed.bylines, progress
    )
    return Results(build, anchors, suggestions)

"""Learn each ranker from the years that a build replays."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import chain

import numpy as np

from keywords.numerics.matrices import Sparse, entries
from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress, silent
from keywords.vectors.space import Space
from recommender.corpus.matrices import Corpus
from recommender.ranking.authors import By
from recommender.ranking.fitting import Example, choose
from recommender.ranking.index import index_of
from recommender.ranking.models import Rankers
from recommender.ranking.readers import Readers
from recommender.ranking.replay import Replay, Task, replays
from recommender.ranking.scoring import (
    CONNECTED,
    SHORTLIST,
    UNCONNECTED,
    Finalists,
    Scorer,
)

# With fewer papers, or fewer readers over all years, a trial cannot tell a gain from luck.
MIN_PAPERS = 400
MIN_READERS = 300
READERS_A_YEAR = 500
READERS_AT_ONCE = 16
PAPERS_REPLAYED = 100_000  # summed over the years, which bounds the time that learning takes
BARE_WORKS_A_PAPER = 40  # that take as long to replay
YEARS = (2, 8)


def learn_rankers(corpus: Corpus, counts: Sparse, progress: Progress = silent) -> Rankers:
    analysed = np.count_nonzero(~corpus.bare)
    if analysed < MIN_PAPERS:
        return Rankers()
    size = analysed + np.count_nonzero(corpus.bare) // BARE_WORKS_A_PAPER
    years = int(np.clip(PAPERS_REPLAYED // size, *YEARS))

    def plan(task: Task) -> list[tuple[Replay, list[int]]]:
        found = replays(corpus, task, years, READERS_A_YEAR)
        return found if sum(len(people) for _, people in found) >= MIN_READERS else []

    steps = plan(Task.NEXT_CITATION) or plan(Task.NEXT_READING)
    if corpus.unconnected.any():
        steps += plan(Task.NEXT_PAPER)

    seen: dict[str, list[Example]] = {field.name: [] for field in fields(Rankers)}
    spaces: dict[int, Space] = {}  # by year, for all rankers
    for done, (replay, people) in enumerate(steps):
        progress("Learning to rank", done, len(steps) + 1)
        if replay.year not in spaces:
            spaces[replay.year] = Space.fitted_on(counts[replay.past[~corpus.bare[replay.past]]])
        for name, example in examples(replay, people, counts, spaces[replay.year]):
            seen[name].append(example)
    progress("Learning to rank", len(steps), len(steps) + 1)
    return Rankers(**{name: choose(own) for name, own in seen.items()})


def examples(
    replay: Replay, people: list[int], counts: Sparse, space: Space
) -> Iterator[tuple[str, Example]]:
    """Each with the name of the ranker that is to learn from it."""
    index = index_of(replay.shown(), counts[replay.rows], space)
    if replay.task is Task.NEXT_PAPER:
        kind, is_of_kind = UNCONNECTED, index.corpus.unconnected
        lists = {"unconnected": By.ANYONE}
    else:
        kind, is_of_kind = CONNECTED, ~index.corpus.unconnected
        lists = {"connected": By.ANYONE, "discovery": By.STRANGERS}
    offered = replay.offered() & is_of_kind
    all_wanted = replay.wanted(people, counts)

    for rows in batched(range(len(people)), READERS_AT_ONCE):
        readers = Readers.researchers(index, [people[row] for row in rows])
        scorer = Scorer(readers)
        blend = scorer.blend(kind)
        allowed = {
            name: scorer.allowed & offered & readers.papers_by(by) for name, by in lists.items()
        }
        shortlists = {name: scorer.gather(kind, blend, allowed[name], SHORTLIST) for name in lists}
        finalists = Finalists(scorer, list(chain(*shortlists.values())))
        for name in lists:
            features = finalists.features(kind, shortlists[name])
            for reader, (row, papers) in enumerate(zip(rows, shortlists[name], strict=True)):
                wanted, _ = entries(all_wanted, row)
                wanted = wanted[allowed[name][reader, wanted]]
                if len(wanted):
                    yield name, Example(features[reader], np.isin(papers, wanted), len(wanted))

"""Each ranking signal finds the paper that was planted for it, and passes over a decoy."""

import inspect
from typing import NamedTuple

import numpy as np
import pytest

from recommender.ranking import signals
from recommender.ranking.readers import Readers
from recommender.ranking.scoring import CONNECTED
from recommender.ranking.signals import Papers
from scholars.models import Paper, Scholar
from tests.records import planted, record

BIRDS = "Salt marsh, wading birds, nest survival"
CELLS = "Solar cells, thin films, band gap"
WAGES = "Minimum wage, job search, labour market"
# These share no word with anything else, so only the network or citations can speak for them.
ODD = "Medieval bookbinding"
OTHER_ODD = "Volcanic glass"
THIRD_ODD = "Baroque harpsichords"


class Example(NamedTuple):
    """Records beside three planted fields. The reader is "me", and wrote "mine"."""

    records: list[dict]
    mine: dict = {}  # changes to that paper, which is on birds


def wanted(title=ODD, by="stranger", **fields):
    return record("wanted", title, by, **fields)


def decoy(title=OTHER_ODD, by="outsider", **fields):
    return record("decoy", title, by, **fields)


WITH_FRIEND = {"by": "me friend"}
CITING = {"references": ["source"]}
CO_CITED = Example(
    [
        record("source", THIRD_ODD),
        record("survey", WAGES, "near", references=["source", "wanted"]),
        record("unrelated", CELLS, "far", references=["birds-1", "decoy"]),
        wanted(),
        decoy(),
    ],
    CITING,
)
CITED_BY_SIMILAR = Example(
    [
        record("similar", "Nest survival of wading birds", "near", references=["wanted"]),
        record("unrelated", WAGES, "far", references=["decoy"]),
        wanted(),
        decoy(),
    ]
)
EXAMPLES = {
    signals.own_profile: Example([wanted("Nest survival of wading birds"), decoy(CELLS)]),
    # Many papers are on the salt marsh. Only two are on redshanks.
    signals.distinctive_profile: Example(
        [wanted("Redshank ringing"), decoy("Salt marsh, tidal creeks")],
        {"title": "Salt marsh, redshank ringing"},
    ),
    signals.own_field: Example([wanted("Wading birds, salt marsh, tidal creeks"), decoy(CELLS)]),
    signals.co_authors_profiles: Example(
        [record("theirs", CELLS, "friend"), wanted("Band gap of thin films"), decoy(WAGES)],
        WITH_FRIEND,
    ),
    signals.co_authors_field: Example(
        [record("theirs", CELLS, "friend"), wanted("Band gap, ion migration"), decoy(WAGES)],
        WITH_FRIEND,
    ),
    signals.wider_circles_profile: Example(
        [
            record("joint", THIRD_ODD, "friend far"),
            record("theirs", "Redshank ringing in Iceland", "far"),
            wanted("Redshank ringing"),
            decoy(WAGES),
        ],
        WITH_FRIEND,
    ),
    signals.usual_venues: Example(
        [wanted(venue="Coastal Notes 2019"), decoy(venue="Energy Letters")],
        {"venue": "Coastal Notes 2020"},
    ),
    # Papers like the reader's also speak of these, though the reader does not.
    signals.neighbours_profile: Example([wanted("Tidal creeks, winter roosts"), decoy(CELLS)]),
    signals.co_authors_papers: Example([wanted(by="friend"), decoy()], WITH_FRIEND),
    signals.co_author_walk: Example(
        [record("joint", THIRD_ODD, "friend far"), wanted(by="far"), decoy()], WITH_FRIEND
    ),
    signals.similar_authors: Example([wanted(by="birds0"), decoy(by="cells0")]),
    signals.cited_by_circle: Example(
        [
            record("theirs", THIRD_ODD, "friend", references=["wanted"]),
            record("unrelated", WAGES, "far", references=["decoy"]),
            wanted(),
            decoy(),
        ],
        WITH_FRIEND,
    ),
    signals.cited_by_similar_papers: CITED_BY_SIMILAR,
    signals.cites_own_papers: Example([wanted(references=["mine"]), decoy(references=["birds-1"])]),
    signals.shared_references: Example(
        [record("source", THIRD_ODD), wanted(**CITING), decoy(references=["birds-1"])], CITING
    ),
    signals.cited_with_references: CO_CITED,
    signals.co_authors_names: Example(
        [wanted(by="friend", outside=True), decoy(outside=True)], WITH_FRIEND
    ),
    signals.cited_by_wider_circle: Example(
        [
            record("joint", THIRD_ODD, "friend far"),
            record("theirs", WAGES, "far", references=["wanted"]),
            record("unrelated", CELLS, "other", references=["decoy"]),
            wanted(),
            decoy(),
        ],
        WITH_FRIEND,
    ),
    signals.cited_with_own_papers: Example(
        [
            record("survey", WAGES, "near", references=["mine", "wanted"]),
            record("unrelated", CELLS, "far", references=["birds-1", "decoy"]),
            wanted(),
            decoy(),
        ]
    ),
    signals.cited_by_references: Example(
        [
            record("source", THIRD_ODD, references=["wanted"]),
            record("unrelated", CELLS, "far", references=["decoy"]),
            wanted(),
            decoy(),
        ],
        CITING,
    ),
    signals.citation_walk: CO_CITED,
    signals.circles_citation_walk: Example(
        [
            record("theirs", THIRD_ODD, "friend", references=["cells-1"]),
            record("survey", WAGES, "near", references=["cells-1", "wanted"]),
            record("unrelated", CELLS, "far", references=["birds-1", "decoy"]),
            wanted(),
            decoy(),
        ],
        WITH_FRIEND,
    ),
    # Both are cited by a similar paper, but the decoy among many others.
    signals.share_of_similar_papers_references: Example(
        [
            record("short", "Nest survival of wading birds", "a", references=["wanted"]),
            record(
                "long",
                "Wading birds and their nest survival",
                "b",
                references=["decoy", *(f"cells-{n}" for n in range(20))],
            ),
            wanted(),
            decoy(),
        ]
    ),
    signals.like_its_citers: CITED_BY_SIMILAR,
    signals.cited_authors: Example(
        [
            record("source", THIRD_ODD, "stranger", outside=True),
            wanted(outside=True),
            decoy(outside=True),
        ],
        CITING,
    ),
    signals.authors_cited_nearby: Example(
        [
            record("theirs", WAGES, "friend", references=["source"]),
            record("source", THIRD_ODD, "stranger", outside=True),
            wanted(outside=True),
            decoy(outside=True),
        ],
        WITH_FRIEND,
    ),
    signals.like_references: Example(
        [record("source", CELLS), wanted("Band gap of thin films"), decoy(WAGES)], CITING
    ),
}


def test_every_signal_has_an_example_and_is_used():
    defined = {
        function
        for _, function in inspect.getmembers(signals, inspect.isfunction)
        if list(inspect.signature(function).parameters) == ["readers", "papers"]
    }
    assert set(EXAMPLES) == set(CONNECTED.signals) == defined


@pytest.mark.any_database
@pytest.mark.parametrize("signal", EXAMPLES, ids=lambda signal: signal.__name__)
def test_a_signal_finds_its_planted_paper(built, signal):
    example = EXAMPLES[signal]
    mine = record("mine", **{"title": BIRDS, "by": "me", **example.mine})
    records = [paper | {"year": 2020} for paper in [*planted(), mine, *example.records]]
    index = built(records).build.index
    me = index.corpus.people.find(Scholar.objects.get(ids__local_id="me").pk)
    pks = [Paper.objects.get(local_id=name).pk for name in ("wanted", "decoy")]
    rows = np.array([index.corpus.papers.find(pk) for pk in pks])
    readers = Readers.researchers(index, [me])

    [of_all] = signal(readers, Papers(np.arange(len(index.corpus.papers)), index.texts))
    of_wanted, of_decoy = of_all[rows]
    assert of_wanted > 2 * of_decoy + 1e-6
    assert of_all.min() >= 0

    # A shortlist gets the same values as the whole repository.
    [of_shortlist] = signal(readers, Papers(rows, index.texts.only(rows)))
    assert of_shortlist == pytest.approx(of_all[rows], abs=1e-5)

from dataclasses import replace

import numpy as np
import pytest

from keywords.text.analyser import analyse
from keywords.vectors.features import gather
from recommender.building.reading import read_corpus
from recommender.ranking import reranking
from recommender.ranking.fitting import Example, choose
from recommender.ranking.index import Space
from recommender.ranking.learning import examples
from recommender.ranking.replay import Replay, Task
from recommender.ranking.scoring import Shortlist
from tests.records import history, planted, record

pytestmark = pytest.mark.any_database


def planted_examples(count, feature, seed=0):
    """The wanted paper is the one that is highest in this feature. Feature 0 is the blend."""
    values = np.random.default_rng(seed).normal(size=(count, 50, 4)).astype(np.float32)
    return [Example(v, v[:, feature] == v[:, feature].max(), 1) for v in values]


def test_learning_finds_the_signal_that_predicts():
    ranker = choose(planted_examples(200, feature=2))
    assert ranker.weights.argmax() == 2
    assert ranker.summary()["linear"] > 0.8 > 0.3 > ranker.summary()["blend"]


def test_what_was_learned_is_dropped_if_it_loses_on_later_years():
    ranker = choose(planted_examples(140, feature=2) + planted_examples(60, feature=0))
    assert ranker.summary()["used"] == "blend" and ranker.summary()["blend"] == 1


def test_trees_are_chosen_where_no_weights_can_tell():
    """The wanted paper is the one nearest the middle in one feature."""
    values = np.random.default_rng(0).normal(size=(400, 50, 4)).astype(np.float32)
    seen = [Example(v, abs(v[:, 2]) == abs(v[:, 2]).min(), 1) for v in values]
    ranker = choose(seen)
    summary = ranker.summary()
    assert summary["used"] == "trees" and summary["trees"] > 0.6 > 0.3 > summary["linear"]
    [scores] = ranker.scores([values[0]])
    assert abs(values[0][scores.argmax(), 2]) < 0.1


def test_a_small_repository_uses_the_blend(sample):
    assert not any(ranker.summary()["held_out"] for ranker in vars(sample.build.rankers).values())


@pytest.mark.parametrize("citing", [True, False])
def test_a_build_learns_from_its_past_with_or_without_citations(built, command, citing):
    news = [record(f"news-{r['id']}", r["title"], outside=True) for r in history(1)]
    rankers = built(history(citing=citing) + news).build.rankers
    assert rankers.connected.summary()["held_out"] > 100 < rankers.unconnected.summary()["held_out"]
    if citing:
        assert rankers.connected.is_learned
        [feed] = command("recommend", "a20", "--json", "--top", 4)
        # Here people cite their co-authors alone, which leaves discovery less to learn from.
        assert rankers.discovery.trial[0] < rankers.connected.trial[0]
        assert {"2007-19", "2007-21"} <= {paper["id"] for paper in feed["papers"]}


@pytest.mark.parametrize("task", list(Task))
def test_nothing_from_the_hidden_years_reaches_the_signals(built, task):
    built(history(years=5, teams=12))
    corpus, texts = read_corpus()
    replay = Replay(corpus, 2003, task)
    people = replay.people(20)

    def features(corpus, texts):
        counts = gather(map(analyse, texts), min_papers=1).term_counts
        other = Replay(corpus, 2003, task)
        other_wanted = replay.wanted(people, original_counts)
        object.__setattr__(other, "wanted", lambda *_: other_wanted)
        space = Space.fitted_on(counts[other.past])
        return np.vstack(
            [example.features for _, example in examples(other, people, counts, space)]
        )

    original_counts = gather(map(analyse, texts)).term_counts
    later = corpus.years >= 2003
    texts_hidden = corpus.years > 2003 if task is Task.NEXT_PAPER else later
    shuffled = np.arange(len(later))
    shuffled[later] = shuffled[later][::-1]
    other_future = replace(
        corpus,
        written=corpus.written[:, shuffled],
        citations=corpus.citations[shuffled],
        author_names=corpus.author_names[shuffled],
    )
    other_texts = [
        texts[0] if gone else text for text, gone in zip(texts, texts_hidden, strict=True)
    ]
    assert features(other_future, other_texts) == pytest.approx(features(corpus, texts), abs=0.02)


def test_an_outside_paper_takes_the_place_that_its_text_earns():
    ours, outside = (
        Shortlist(np.array([0, 1]), np.array([1.0, 2])),
        Shortlist(np.array([2, 3]), np.array([-1.0, 1])),
    )
    merged = reranking.interleave(ours, outside, by_text=np.array([5, 1, 9, 0]))
    assert merged.papers.tolist() == [3, 1, 0, 2]
    assert merged.scores.tolist() == [2, 1, 1, -1]


def test_a_fitting_outside_paper_is_on_the_first_page(built, command):
    mine = next(r for r in planted() if r["authors"][0]["id"] == "birds0")
    built(
        [
            *planted(),
            record("news", "Waders", abstract=mine["abstract"] + mine["title"], outside=True),
        ]
    )
    [feed] = command("recommend", "birds0", "--json")
    assert "news" in [paper["id"] for paper in feed["papers"]]


def test_neither_copies_nor_one_busy_lab_fill_the_page(built, load, command):
    subjects = "redshank curlew dunlin godwit plover avocet snipe knot turnstone ruff".split()  # noqa: SIM905
    lab = [record(f"lab-{s}", f"Salt marsh {s}", "busy", year=2020) for s in subjects]
    abstract = " ".join(f"The salt marsh has {subject} in it." for subject in subjects)
    copies = [
        record(f"copy-{n}", f"Census {n}", f"x{n}", abstract=abstract, year=2020) for n in range(3)
    ]
    own = record(
        "own", "The salt marsh and its wading birds", "me busy", abstract=abstract[:150], year=2020
    )
    built([*planted(), *lab, *copies, own, own | {"id": "mine-again", "authors": []}])
    [feed] = command("recommend", "me", "--json")
    kinds = [paper["id"].partition("-")[0] for paper in feed["papers"]]
    assert (kinds.count("lab"), kinds.count("copy"), kinds.count("mine")) == (2, 1, 0)


def test_no_page_has_more_than_two_papers_of_one_project(built, command):
    sites = "Skerry Holm Ness Voe Firth Wick".split()  # noqa: SIM905
    project = [
        record(f"project-{s}", f"Salt marsh drone census of redshank at {s}", "ana bo", year=2020)
        for s in sites
    ]
    own = record("own", "Drone census of wading birds in the salt marsh", "me", year=2020)
    built([*planted(), *project, own])
    [feed] = command("recommend", "me", "--json", "--top", 20)
    is_of_it = [paper["id"].startswith("project") for paper in feed["papers"]]
    assert (sum(is_of_it[:10]), sum(is_of_it[10:])) == (2, 2)

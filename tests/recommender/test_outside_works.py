"""Cited works in builds, replays and lists."""

import numpy as np
import pytest

from recommender.building.reading import read_corpus
from recommender.corpus import sketches
from recommender.ranking.readers import Readers
from recommender.ranking.replay import Replay, Task
from recommender.ranking.signals import Papers, shared_references
from scholars.models import Paper, Scholar
from tests.records import history, planted, record

pytestmark = pytest.mark.any_database
WADERS = "Nest survival of wading birds on the salt marsh"


def cited(title, name, *authors, **fields):
    people = [dict(zip(("given", "family"), one.split(), strict=True)) for one in authors]
    return {"doi": f"10.5555/{name}", "title": title, "authors": people, **fields}


def row_of(corpus, local_id):
    return corpus.papers.find(Paper.objects.get(local_id=local_id).pk)


def person_of(corpus, local_id):
    return corpus.people.find(Scholar.objects.get(ids__local_id=local_id).pk)


def offered(command, *arguments):
    [feed] = command("recommend", *arguments, "--json", "--top", 100)
    return [paper["id"] for paper in feed["papers"]]


def test_a_bare_work_is_offered_to_those_near_the_papers_that_cite_it(built, command):
    work = cited("A harpsichord tuner’s handbook", "handbook", year=2019)
    papers = planted()
    for paper in papers[:3]:
        paper["references"] = [work]
    build = built([*papers, record("mine", WADERS, "me", year=2020)]).build
    assert build.corpus.bare.sum() == 1
    assert "10.5555/handbook" in offered(command, "me")
    assert "10.5555/handbook" not in offered(command, "wages1")[:7]


def test_bare_works_change_no_topic_profile_or_weight(built):
    before = built(planted()).build
    works = [cited(f"Solar cells on the salt marsh, part {n}", n) for n in range(200)]
    after = built([paper | {"references": works} for paper in planted()]).build
    ours = ~after.corpus.bare
    assert after.corpus.bare.sum() == 200
    assert np.array_equal(after.shown.topics.of_paper[ours], before.shown.topics.of_paper)
    assert np.array_equal(after.profiles.data, before.profiles.data)
    assert after.index.terms[ours].data == pytest.approx(before.index.terms.data)


def test_a_title_is_read_again_only_when_it_changes(built, load, monkeypatch):
    def citing(title):
        works = [cited(title, "a"), cited("Minimum wage and job search abroad", "b")]
        return [record("own", WADERS, "me", references=works)]

    built([*planted(), *citing("Wading birds of the far north")])
    read, stem_keys = [], sketches.stem_keys
    monkeypatch.setattr(sketches, "stem_keys", lambda title: read.append(title) or stem_keys(title))
    build = built(citing("Solar cells of the far north")).build
    assert read == ["Solar cells of the far north"]
    for word, doi in (("solar", "10.5555/a"), ("wage", "10.5555/b")):
        assert build.postings.with_all(build.postings.terms([word]))[row_of(build.corpus, doi)]


def test_shared_references_count_works_that_are_not_here(built):
    index = built(
        [
            record("mine", WADERS, "me", references=["10.5555/rare", "10.5555/common"]),
            record("kin", "Volcanic glass", "a", references=["10.5555/rare"]),
            *(record(f"other{n}", f"Part {n}", references=["10.5555/common"]) for n in range(3)),
            record("far", "Baroque harpsichords", "b", references=["10.5555/else"]),
        ]
    ).build.index
    corpus = index.corpus
    everything = Papers(np.arange(len(corpus.papers)), index.texts)
    [scores] = shared_references(Readers.researchers(index, [person_of(corpus, "me")]), everything)
    kin, other, far = (scores[row_of(corpus, name)] for name in ("kin", "other0", "far"))
    assert kin > other > far == 0


def test_a_co_authors_paper_elsewhere_is_theirs_and_a_namesakes_is_not(built, command):
    theirs = cited("Wading birds and tidal creeks in Iceland", "theirs", "F. Tesk", year=2019)
    namesakes = cited("Wading birds and winter roosts in Peru", "namesake", "F. Tesk", year=2019)
    built(
        [
            *planted(),
            record("joint", WADERS, "me friend", year=2020),
            record("solo", "Tidal creeks", "friend", year=2020, references=[theirs]),
            record("near", f"{WADERS} again", "other", year=2020, references=[namesakes]),
        ]
    )
    assert set(offered(command, "me", "--by", "co-authors")) == {"solo", "10.5555/theirs"}
    by_strangers = offered(command, "me", "--by", "strangers")
    assert "10.5555/namesake" in by_strangers and not {"solo", "10.5555/theirs"} & set(by_strangers)


def test_a_replay_knows_an_outside_work_only_after_its_first_citation(built):
    papers = history(years=4, teams=12)
    for paper in papers:
        title = f"An old classic that was found in {paper['year']}"
        paper["references"] = [cited(title, paper["year"], year=1950)]
    built([*papers, record("uncited", WADERS, outside=True, year=1960)])
    corpus, _ = read_corpus()
    past = Replay(corpus, 2002, Task.NEXT_CITATION).past
    known = corpus.papers.keys(past[corpus.outside[past]])
    assert {paper.doi for paper in Paper.objects.filter(pk__in=known)} == {
        "10.5555/2000",
        "10.5555/2001",
    }

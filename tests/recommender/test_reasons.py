"""Each reason is true, and the most persuasive come first."""

from dataclasses import replace

import numpy as np
import pytest

from keywords.numerics.matrices import scale_columns, unit_rows
from keywords.text.matching import likeliest_reading
from recommender.building.steps import build_site
from recommender.feeds.algorithms.explaining import Explainer
from recommender.feeds.algorithms.people_to_meet import people_to_meet
from recommender.feeds.algorithms.rankings import Pick, rankings
from recommender.feeds.algorithms.reasons import ReasonContext, ReasonKind
from recommender.feeds.wording import Wording
from recommender.personal.library import import_library
from recommender.personal.own_feed import OwnFeed
from recommender.published.current import current_build
from scholars.identity.opting_out import set_opted_out
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.records import bulk, planted, record, write_lines


def row_of(local_id):
    return current_build().build.corpus.papers.find(Paper.objects.get(local_id=local_id).pk)


def scholar(local_id):
    return Scholar.objects.get(ids__local_id=local_id)


def why(local_id, saved=(), library=None):
    """The reasons that "me" is given for a paper, or that someone with a library alone is."""
    served, paper = current_build(), row_of(local_id)
    build = served.build
    if library:
        terms = build.postings.as_row(build.postings.terms(likeliest_reading(library)))
        context = ReasonContext(
            None, {}, unit_rows(scale_columns(terms, build.index.texts.space.idf))
        )
    else:
        context = ReasonContext.researcher(build, build.corpus.people.find(scholar("me").pk))
        context.papers.update(dict.fromkeys(map(row_of, saved), ReasonKind.CLOSE_TO_SAVED))
    context = replace(context, likeness=np.zeros(len(build.corpus.papers)))
    picks = [Pick(paper, 1, Explainer(build, context, [paper]).reasons(paper))]
    return [text for offer in Wording(served, picks).of(picks) for text in offer.sentences]


def test_colleagues_are_counted_once_and_only_while_they_are_here(built):
    built(
        [
            record("own", "Reed beds", "me bo"),
            record("read", "Thin films", "far"),
            record("self", "Leader election", "far", references=["read"]),
            record("a", "Payroll taxes", "bo ilo", references=["read"]),
            record("b", "Scribal hands", "ilo pia", references=["read"]),
            record("c", "Port books", "una", references=["read"]),
        ]
    )
    assert why("read") == ["Cited by four colleagues, among them your co-author Bo Tesk"]
    set_opted_out(scholar("pia"), True)
    assert why("read") == ["Cited by three colleagues, among them your co-author Bo Tesk"]
    edit_paper(Paper.objects.get(local_id="c").pk, {"status": "hidden"})
    assert why("read") == ["Cited by two colleagues, among them your co-author Bo Tesk"]


def test_with_a_staff_list_colleagues_are_those_on_it(built):
    built(
        [
            record("own", "Reed beds", "me"),
            record("read", "Thin films", "far"),
            record("a", "Payroll taxes", "away ilo pia", references=["read"]),
        ]
    )
    build = current_build().build
    ours = build.corpus.people.pks != scholar("away").pk
    build = replace(build, index=replace(build.index, corpus=replace(build.corpus, ours=ours)))
    context = ReasonContext.researcher(build, build.corpus.people.find(scholar("me").pk))
    context = replace(context, likeness=np.zeros(3))
    [reason] = Explainer(build, context, [row_of("read")]).reasons(row_of("read"))
    assert reason.number == 2 and ours[reason.person]


def test_the_three_most_persuasive_come_first(built):
    classics = ["k1", "k2", "k3"]
    built(
        [
            record("own", "Reed beds", "me", references=classics),
            record("k1", "Thin films", "ada"),
            record("k2", "Band gaps", "ada"),
            record("k3", "Ion migration", "ben"),
            record("heir", "Port books", "ben ada", references=classics),
            record("all", "Reed beds in winter", "ada", references=[*classics, "own"]),
        ]
    )
    assert why("heir") == [
        "Builds on three papers that you cite",
        "By Ada Tesk, whose work you cite",
    ]
    assert why("all") == [
        "Cites your paper “Reed beds”",
        "Close to your paper “Reed beds”",
        "Builds on three papers that you cite",
    ]


@pytest.fixture
def cited_once(load):
    """Outside works with a bare title, each cited by one paper of one author."""
    titles = ["Glacier melt", "Coral spawning", "Roman coins", "Sonnet forms", "Bee dances"]
    outside = [record(f"w{n}", title, doi=f"10.1234/w{n}") for n, title in enumerate(titles)]
    load([*outside, record("away", "Tax havens", "bo")], outside=True)
    load(
        [
            record("own", "Reed beds", "me bo", references=["k1", "k2"]),
            record("k1", "Thin films", "ada"),
            record("k2", "Band gaps", "ben"),
            record("link", "Job search", "bo ilo"),
            record("c0", "Port books", "p0", references=["10.1234/w0", "own"]),
            record("c1", "Scribal hands", "p1", references=["10.1234/w1", "k1", "k2"]),
            record("c2", "Payroll taxes", "ada", references=["10.1234/w2"]),
            record("c3", "Leader election", "ilo", references=["10.1234/w3"]),
            record("c4", "Union density", "p4", references=["10.1234/w4"]),
        ]
    )
    build_site()


def test_an_outside_work_is_explained_by_the_paper_that_cites_it(cited_once):
    assert [why(f"w{n}") for n in range(5)] == [
        ["Cited by “Port books”, which also cites your work"],
        ["Cited by “Scribal hands”, which builds on two papers that you cite"],
        ["Cited in “Payroll taxes” by Ada Tesk, whose work you cite"],
        ["Cited in “Leader election” by Ilo Tesk, who has published with your co-author Bo Tesk"],
        ["Cited by “Union density”"],
    ]
    assert why("away") == ["Written elsewhere by your co-author Bo Tesk"]
    assert why("w4", saved=["c4"]) == ["Cited by “Union density”, which you saved"]


def test_a_library_is_offered_only_what_shares_its_subjects(built, sign_up, tmp_path):
    fans = [record(f"fan{n}", "Port books", f"fan{n}", references=["wages-0"]) for n in range(3)]
    served = built([*planted(), *fans, record("marsh", "Salt marsh and tidal creeks")])
    library = "A salt marsh has birds"
    assert "Shares “salt marsh” with your library" in why("marsh", library=library)
    assert why("wages-0", library=library) == []

    reader = sign_up("reader").reader
    import_library(reader, write_lines(tmp_path / "library.jsonl", [record("1", "Salt marsh")]))
    meetings = OwnFeed(served, reader).to_meet(3)
    named = {served.build.spellings[phrase] for meeting in meetings for phrase in meeting.phrases}
    assert len(meetings) == 3 and named == {"salt marsh"}


def test_words_that_every_paper_uses_tie_no_paper_and_no_person_to_anyone(built):
    papers = bulk(60)
    for paper in papers:
        paper["keywords"] = ["data visualization"]
    alone = {"keywords": ["data visualization"]}
    served = built(
        [*papers, record("own", "Reed beds", "me", **alone), record("x", "Taxes", "x", **alone)]
    )
    assert why("x") == []
    [ranking] = rankings(served.build, [served.build.corpus.people.find(scholar("me").pk)], 10)
    assert ranking.reason_context.likeness[row_of("x")] > 0.1
    assert people_to_meet(ranking, [row_of("own")], 10) == []


def test_a_title_is_not_close_by_a_word_or_two_but_may_be_close_to_a_co_authors_paper(built):
    built(
        [
            record("own", "Complex bending and the properties of tapes", "me bo"),
            record("chance", "Properties of tumours, and complex organs", "far"),
            record("bos", "Salt marsh birds in winter", "bo"),
            record("near", "Salt marsh herons", "far"),
        ]
    )
    assert why("chance") == []
    assert why("near") == ["Close to “Salt marsh birds in winter”, by your co-author Bo Tesk"]

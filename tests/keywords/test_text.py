import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywords.models import StoredAnalysis
from keywords.numerics.matrices import incidence
from keywords.runtime.progress import silent
from keywords.text import analyser
from keywords.text.analyser import analyse
from keywords.text.types import Text
from keywords.vectors.features import gather
from keywords.vectors.keyphrases import keyphrases
from keywords.vectors.weighting import tf_iaf
from keywords.workers import analysis_cache


def test_the_worked_example_gives_its_three_noun_phrases():
    sentence = (
        "Some combinatorial characteristics of matrix multiplication on regular two-dimensional "
        "arrays are studied."
    )
    assert analyse(Text(sentence)).phrases == [
        "combinatori characterist",
        "matrix multipl",
        "regular two-dimension arrai",
    ]


@pytest.mark.parametrize(
    ("sentence", "phrases"),
    [
        ("We model a novel neural network.", ["neural network"]),
        ("It rests on machine learning.", ["machine learning"]),
        ("SALT MARSH OF THE COAST", ["salt marsh", "coast"]),
        ("See https://example.org/marsh for <i>tidal creeks</i>.", ["tidal creeks"]),
    ],
)
def test_phrases_of_running_text(sentence, phrases):
    assert analyse(Text("", sentence)).spellings == phrases


def test_a_keyword_stays_whole():
    assert analyse(Text("", "", ("quality of life",))).spellings == ["quality of life"]


def test_spellings_share_a_stem_and_show_as_the_commonest():
    titles = ["Salt Marshes", "On salt marsh", "Of salt marshes", "In salt marshes"]
    features = gather(analyse(Text(title)) for title in titles)
    assert features.spellings == ["salt marshes"]
    assert keyphrases(features) == [["Salt Marshes"], ["salt marsh"], *[["salt marshes"]] * 2]


def test_keyphrases_put_the_subject_before_boilerplate():
    text = Text(
        "Peat cores", "The paper is on peat cores. Experimental results are on pollen grains."
    )
    assert keyphrases(gather([analyse(text)]))[0][:2] == ["peat cores", "pollen grains"]


def test_tf_iaf_is_the_count_times_log2_of_authors_over_users():
    counts = incidence([(0, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (3, 2)], (4, 3)) * 3
    assert tf_iaf(counts).toarray().tolist() == [[6, 3, 0], [0, 3, 0], [0, 0, 0], [0, 0, 0]]


@given(st.text(), st.text(), st.lists(st.text(), max_size=3))
def test_any_text_can_be_analysed(title, abstract, keywords):
    analysis = analyse(Text(title, abstract, tuple(keywords)))
    assert set(keyphrases(gather([analysis]))[0]) <= set(analysis.spellings)


def test_only_changed_texts_are_analysed_again(db, monkeypatch):
    list(analysis_cache.analyses_of([Text("Peat cores"), Text("Reed beds")], silent))
    seen = []
    monkeypatch.setattr(analyser, "analyse", lambda text: seen.append(text) or analyse(text))
    found = list(
        analysis_cache.analyses_of([Text("Dune grass"), Text("Reed beds")], silent, are_all=True)
    )
    assert seen == [Text("Dune grass")]
    assert [analysis.spellings for analysis in found] == [["Dune grass"], ["Reed beds"]]
    assert StoredAnalysis.objects.count() == 2


def test_several_processes_give_the_same_analyses_in_order(db, monkeypatch):
    monkeypatch.setattr(analysis_cache, "PARALLEL_FROM", 1)
    monkeypatch.setattr(analysis_cache, "CHUNK", 3)
    texts = [Text(f"Peat cores of bog{number}") for number in range(10)]
    assert list(analysis_cache.analyses_of(texts, silent)) == [analyse(text) for text in texts]

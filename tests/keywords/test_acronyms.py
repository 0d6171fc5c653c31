import pytest

from keywords.text.analyser import analyse
from keywords.text.definitions import definitions_in
from keywords.text.types import Text
from keywords.vectors.features import gather
from keywords.vectors.keyphrases import keyphrases


def phrases_of_each(*abstracts):
    features = gather(analyse(Text("", abstract)) for abstract in abstracts)
    rows = features.phrase_counts.toarray()
    return [{features.spellings[p]: row[p] for p in row.nonzero()[0]} for row in rows]


@pytest.mark.parametrize(
    ("text", "definitions"),
    [
        ("We train support vector machines (SVMs).", [("SVM", "support vector machines")]),
        ("On temporal text tagging (TTT; see below)", [("TTT", "temporal text tagging")]),
        ("With electroencephalography (EEG)", [("EEG", "electroencephalography")]),
        ("极限学习机（extreme learning machine，ELM）", [("ELM", "extreme learning machine")]),
        ("A survey in Boston (USA)", []),
        ("The marsh (see Table 2) and the bog (peat)", []),
    ],
)
def test_definitions(text, definitions):
    assert list(definitions_in(text)) == definitions


def test_one_definition_serves_the_corpus():
    found = phrases_of_each("On NER.", "On named entity recognition (NER).", "On NER, and on NER.")
    assert found == [{"named entity recognition": count} for count in (1, 2, 2)]


def test_an_ambiguous_acronym_follows_its_paper_or_is_left_alone():
    found = phrases_of_each(
        "On latent Dirichlet allocation (LDA). On LDA.",
        "On linear discriminant analysis (LDA). On LDA.",
        "On LDA.",
    )
    assert found == [
        {"latent Dirichlet allocation": 3},
        {"linear discriminant analysis": 3},
        {"LDA": 1},
    ]


def test_a_rare_meaning_keeps_to_its_own_paper():
    usual = ["On support vector machines (SVM)."] * 2 + ["On a support-vector machine (SVM)."]
    *_, rare, bare = phrases_of_each(*usual, "On soil vapour monitors (SVM).", "On SVMs.")
    assert (list(rare), list(bare)) == (["soil vapour monitors"], ["support vector machines"])


def test_a_word_is_not_taken_for_the_acronym_that_it_spells():
    found = phrases_of_each("On computer adaptive tests (CAT).", "On the cat.", "On the CAT.")
    assert [list(phrases) for phrases in found[1:]] == [["cat"], ["computer adaptive tests"]]


def test_one_definition_does_not_claim_two_common_letters():
    assert phrases_of_each("On ultrasound (US).", *["In the US."] * 20)[-1] == {"US": 1}


def test_a_paper_with_both_forms_has_one_keyphrase_as_it_first_wrote_it():
    titles = ["On named entity recognition (NER)", "NER for peat with named entity recognition"]
    assert keyphrases(gather(analyse(Text(title)) for title in titles))[1] == ["NER", "peat"]

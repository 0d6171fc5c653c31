import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholars.reuse.algorithms import shingle_index
from scholars.reuse.algorithms.matching import overlaps, overlaps_of_text
from scholars.reuse.algorithms.shingle_index import Entry, ShingleIndex
from scholars.reuse.algorithms.shingles import Shingled, fingerprint
from tests.reused_texts import PASSAGE, PERSIAN, SIMPLIFIED, TERNS, TIDES, TRADITIONAL, invented


def index_of(texts, works=None):
    works = works or range(len(texts))
    return ShingleIndex.of(Entry(0, n, works[n], fingerprint(text)) for n, text in enumerate(texts))


def found_in(texts, works=None):
    """The marked passages of each pair of a text and its source."""
    found = overlaps(index_of(texts, works), np.arange(len(texts)))
    return {
        (row, source): [texts[row][a:b] for a, b in Shingled(texts[row]).passages(shared)]
        for row, (source, shared) in found
    }


@pytest.mark.parametrize(
    ("original", "copy"),
    [
        (PASSAGE, PASSAGE.upper().replace(",", " —")),
        (PASSAGE, PASSAGE.replace("colonies", "colony").replace("the ", "a ")),
        (PASSAGE, PASSAGE.replace("fl", "ﬂ").replace("platforms", "plat\xadforms")),
        (SIMPLIFIED, TRADITIONAL),
        (PERSIAN, PERSIAN.replace("ک", "ك").replace("ی", "ي")),
        (PERSIAN, PERSIAN.replace("\u200c", " ")),
        (PERSIAN, PERSIAN.replace("\u200c", "")),
    ],
)
def test_a_passage_is_marked_as_written_however_it_is_spelled(original, copy):
    texts = [f"{original}. {invented(1)}", invented(2), f"{invented(3)} {copy}. {invented(4)}"]
    assert found_in(texts) == {(2, 0): [copy]}


def test_the_share_is_of_the_words_in_passages():
    text = Shingled(f"{invented(1, 30)} {invented(2, 90)}")
    assert text.share(fingerprint(invented(1, 30))) == 0.25


def test_a_text_pieced_together_has_each_source():
    texts = [TERNS, TIDES, f"{TIDES}. {invented(1)} {PASSAGE}"]
    assert found_in(texts) == {(2, 0): [PASSAGE], (2, 1): [TIDES]}


def test_a_stock_phrase_is_not_reuse():
    phrase = "We train a deep convolutional neural network."
    assert found_in([f"{phrase} {invented(n, 8)}" for n in range(2)]) == {}


def test_a_copyright_line_is_passed_over_the_first_time_that_it_recurs():
    line = f"© 2020 {PASSAGE}."
    assert found_in([f"{invented(n)} {line}" for n in range(2)]) == {}


def test_a_formula_of_many_records_is_not_reuse_and_hides_none():
    texts = [f"{invented(n)} {TIDES}." for n in range(250)]
    texts.append(f"{invented(7, 20)} {invented('own')} {TIDES}.")
    assert found_in(texts) == {(250, 7): [invented(7, 20).rstrip(".")]}


def test_a_notice_that_stands_for_the_abstract_of_very_many_records_is_not_reuse():
    assert found_in([TIDES] * 250) == {}


@pytest.mark.parametrize(("words", "copies"), [(20, 30), (60, 300)])
def test_each_copy_of_a_much_copied_text_is_tied_to_the_first(words, copies):
    text = invented("first", words)
    found = found_in([text, *(f"{invented(n)} {text}" for n in range(copies))])
    assert set(found) == {(row, 0) for row in range(1, copies + 1)}


def test_records_of_one_work_are_not_paired_and_have_their_source_once():
    copy = f"{PASSAGE}. {invented(1)}"
    assert set(found_in([TERNS, copy, copy], works=[0, 1, 1])) == {(1, 0)}


def test_altered_copies_are_found_however_the_index_is_cut_up(monkeypatch):
    monkeypatch.setattr(shingle_index, "AT_ONCE", 5000)
    chance, texts = random.Random(0), [invented(n, 80) for n in range(500)]
    copies = [" ".join(w for w in text.split() if chance.random() > 0.15) for text in texts[:50]]
    assert set(found_in(texts + copies)) == {(500 + n, n) for n in range(50)}


def test_an_outside_text_gets_every_holder_of_its_passages_the_largest_first():
    index = index_of([PASSAGE, invented(1), TERNS, ""])
    assert [found.source for found in overlaps_of_text(index, fingerprint(TERNS))] == [2, 0]
    assert overlaps_of_text(index_of([]), fingerprint(TERNS)) == []


@given(st.lists(st.text() | st.sampled_from([TERNS, PERSIAN, SIMPLIFIED, " ", "©"])).map("".join))
def test_any_text_has_the_same_shingles_in_the_index_and_on_the_page(text):
    shingled = Shingled(text)
    whole = shingled.shingles[shingled.last < len(shingled.last)]
    assert fingerprint(text).tolist() == sorted(set(whole.tolist()))
    edges = [edge for span in shingled.passages(whole[::7]) for edge in span]
    assert edges == sorted(edges)

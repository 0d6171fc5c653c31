"""Tombstones, corrections that set copies apart, and a site's own export coming back."""

import pytest

from recommender.building.preparing import check_records
from recommender.published.exporting import exported_papers
from scholars.importing.undoing import undo_import
from scholars.models import Pair, Paper, SourceRecord
from scholars.works.editing import decide_pairs, edit_paper
from tests.records import TITLE, copy, record

ABSTRACT = "Redshank nests fail where spring tides flood the marsh, and thrive behind new creeks."
PEAT = "Carbon storage in upland peat after rewetting"
TOMBSTONE = {"id": "a", "title": "[Verwijderd]", "status": "hidden"}


def shown(field="local_id"):
    return list(Paper.objects.visible().order_by("pk").values_list(field, flat=True))


@pytest.mark.parametrize("kept", [{}, {"year": 2020, "type": "article"}, copy("a")])
def test_a_tombstone_in_any_words_and_any_file_withdraws_its_record(load, kept):
    load([copy("a"), record("b", "Reed beds")])
    assert load([kept | TOMBSTONE], "takedowns.jsonl").counts == {"withdrawn": 1}
    load([copy("c")], "a later copy.jsonl")
    assert (shown(), SourceRecord.objects.get(local_id="a").title) == (["b"], TITLE)


@pytest.mark.parametrize(
    "theirs",
    [
        [record("a", "Wages", authors=["Ada Vash"], status="hidden")],
        [TOMBSTONE, record("b", "Wages")],
        [TOMBSTONE | {"indexed": True}],
        [TOMBSTONE | {"outside": True}],
    ],
)
def test_another_systems_hidden_record_withdraws_none_of_ours(load, theirs):
    load([copy("a"), record("b", "Reed beds")])
    load(theirs, "theirs.jsonl")
    assert shown("pk")[:2] == [1, 2]


@pytest.fixture
def folded(load):
    load([copy("a", doi="10.1234/a")])
    load([copy("b")], "other.jsonl")
    assert shown() == ["a"]


CORRECTIONS = [
    {"doi": "10.1234/b"},
    {"title": f"Erratum: {TITLE}"},
    {"authors": ["Ada Vash"]},
    {"title": PEAT, "authors": ["Ada Vash", "Pia Tesk", "Ulf Ek"]},
]


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_correction_parts_two_sources_records_until_it_is_undone(folded, load, correction):
    harvested = {"source": "other", "harvested": True}
    load([copy("b") | correction], "other.jsonl", **harvested)
    assert shown() == ["a", "b"]
    undo_import()
    assert shown() == ["a"]
    load([copy("b") | correction], "other.jsonl", **harvested)
    load([copy("b", language="en") | correction], "other.jsonl", **harvested)
    assert (shown(), Pair.objects.get().standing) == (["a", "b"], "open")


@pytest.mark.parametrize("correction", [{"title": PEAT}, {"year": 2023, "venue": "Coastal Notes"}])
def test_a_stale_copy_stays_folded(folded, load, correction):
    load([copy("b") | correction], "other.jsonl", source="other", harvested=True)
    assert shown() == ["a"]


@pytest.mark.parametrize("when", ["before", "with", "after"])
def test_no_correction_lets_a_withdrawn_works_copy_out(folded, load, when):
    corrected = copy("b", title=PEAT, doi="10.1234/b")
    steps = {
        "before": [copy("b", status="hidden"), corrected | {"status": "hidden"}],
        "with": [corrected | {"status": "hidden"}],
        "after": [corrected, corrected | {"status": "hidden"}],
    }
    for step in steps[when]:
        load([step], "other.jsonl", source="other", harvested=True)
    assert shown() == []
    decide_pairs({Pair.objects.get().pk: "different"})
    assert shown() == ["a"]


def stored():
    return list(SourceRecord.objects.order_by("pk").values())


@pytest.mark.parametrize("status", ["public", "hidden", "retracted"])
def test_a_sites_own_export_changes_no_record(load, status):
    cited = ["10.1234/x", {"title": "Tides and nests", "authors": [{"family": "Vash"}]}]
    load([copy("a", references=cited, venue="Coastal Notes")])
    load([copy("b", abstract=ABSTRACT, identifiers=["pmid:1"])], "other.jsonl")
    edit_paper(1, {"title": PEAT, "authors": [{"family": "Ek"}], "venue": "", "status": status})
    check_records()
    before, exported = stored(), list(exported_papers(None))
    assert (exported[0]["title"], exported[0]["references"]) == (PEAT, cited)
    assert load(exported, "export.jsonl").counts == {"unchanged": 2}
    assert stored() == before


def test_what_is_changed_in_an_export_is_a_correction(load):
    load([copy("a", venue="Coastal Notes")])
    load([copy("b", abstract=ABSTRACT)], "other.jsonl")
    lead, _ = exported_papers(None)
    load([lead | {"volume": "4", "venue": "", "status": "retracted"}], "export.jsonl")
    fields = ("volume", "venue", "abstract", "retracted")
    assert SourceRecord.objects.values_list(*fields).get(pk=1) == ("4", "", "", True)

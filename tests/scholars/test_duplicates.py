"""Folding through imports, builds, edits and staff's decisions."""

import io

import pytest

from recommender.building.preparing import check_records
from scholars.duplicates import stored
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.identity.resolving import resolve_authors
from scholars.importing.importer import import_items
from scholars.importing.report import Report
from scholars.importing.undoing import undo_import
from scholars.models import MatchKey, Pair, Paper, Scholar, SourceRecord
from scholars.records import Deletion, Record
from scholars.works.editing import decide_pairs, edit_paper, leave_out
from tests.records import TITLE, copy, record, sample_records

Verdict = Pair.Verdict


@pytest.fixture
def check(load):
    def check(records, **options):
        load(records, **options)
        check_records()
        resolve_authors()

    return check


def folds():
    """Each record that is not at its work's address, with the one that is."""
    ids = dict(SourceRecord.objects.values_list("pk", "local_id"))
    works = SourceRecord.objects.values_list("pk", "paper")
    return {ids[pk]: ids[work] for pk, work in works if pk != work}


def shown():
    return set(Paper.objects.visible().values_list("local_id", flat=True))


def standing(name):
    pairs = Pair.objects.filter(standing=name).values_list("first__local_id", "second__local_id")
    return set(pairs)


def decide(first, second, verdict):
    pair = Pair.objects.get(first__local_id=first, second__local_id=second)
    return decide_pairs({pair.pk: verdict})


def edit(id, **values):
    edit_paper(SourceRecord.objects.get(local_id=id).pk, values)


def test_copies_fold_at_the_first_ones_address_and_count_once(check):
    fullest = copy("outside", outside=True, doi="10.1234/a", venue="Coastal Notes", pages="1-9")
    check([copy("thin"), fullest, copy("full", venue="Coastal Notes")])
    assert folds() == {"outside": "thin", "full": "thin"}
    assert SourceRecord.objects.count() == 3
    assert Scholar.objects.get(ids__local_id="pia").paper_count == 1


def test_a_thin_record_does_not_join_two_that_conflict(check):
    check([copy("a", doi="10.1234/a"), copy("b", doi="10.1234/b"), copy("thin")])
    assert folds() == {"thin": "a"}
    assert len(standing("open")) == 1


def test_a_great_many_copies_become_one_work(check):
    check([copy(f"c{number}") for number in range(60)])
    assert shown() == {"c0"}
    assert len(standing("folded")) == 59


def test_unfolding_one_copy_leaves_the_others_and_can_be_undone(check):
    check([copy("a"), copy("b"), copy("c")])
    before = decide("a", "b", Verdict.DIFFERENT)
    assert (folds(), standing("open")) == ({"c": "a"}, set())
    assert Scholar.objects.get(ids__local_id="pia").paper_count == 2
    decide_pairs(before)
    assert folds() == {"b": "a", "c": "a"}


def test_decisions_outlast_changes_and_further_copies(check):
    check([copy("a"), copy("b"), copy("x", venue="Coastal Notes", year=2010)])
    decide("a", "b", Verdict.DIFFERENT)
    check([copy("a", keywords=["reeds"]), copy("b", keywords=["reeds"]), copy("c")])
    assert shown() == {"a", "b", "x"}


def test_staff_can_fold_what_the_rules_would_not_and_it_stays_folded(check):
    check([copy("a", doi="10.1234/a"), copy("b", doi="10.1234/b")])
    assert (folds(), standing("open")) == ({}, {("a", "b")})
    decide("a", "b", Verdict.SAME)
    check([copy("b", doi="10.1234/b", title=f"Erratum: {TITLE}")])
    assert (folds(), standing("open")) == ({"b": "a"}, set())


def test_a_changed_record_is_judged_again(check):
    check([copy("a"), copy("b")])
    check([copy("b", title=f"Erratum: {TITLE}")])
    assert (folds(), standing("folded")) == ({}, set())
    check([copy("b")])
    assert folds() == {"b": "a"}


def test_a_fuller_copy_comes_and_goes_and_the_address_stays(check):
    check([copy("a"), copy("b")])
    check([copy("full", venue="Coastal Notes")], name="later.jsonl")
    assert folds() == {"b": "a", "full": "a"}
    assert Paper.objects.visible().get().venue == "Coastal Notes"
    undo_import()
    assert Paper.objects.visible().get().venue == ""
    assert folds() == {"b": "a"}
    assert Scholar.objects.get(ids__source="records", ids__local_id="pia").paper_count == 1
    assert MatchKey.objects.values("record").distinct().count() == 2


@pytest.mark.parametrize("kind", ["outside", "indexed"])
def test_a_work_keeps_its_address_when_an_index_or_outside_source_drops_it(check, kind):
    check([copy("a", abstract="Theirs.", **{kind: True}), copy("b"), copy("c")])
    import_items([Deletion("a")], Report("records.jsonl"))
    paper = Paper.objects.visible().get()
    assert (paper.pk, paper.local_id, paper.abstract) == (1, "b", "")


def test_staff_withdraw_a_work_at_any_of_its_addresses(check, command):
    check([copy("a"), copy("b")])
    edit("b", status="hidden")
    check([copy("fuller", venue="Coastal Notes")])
    assert shown() == set()
    assert {paper["status"] for paper in command("export", "papers")} == {"hidden"}
    edit("a", status="public")
    assert shown() == {"a"}


def test_staff_can_leave_one_record_out_of_a_work(check):
    check([copy("a"), copy("b", abstract="Not this one’s.")])
    leave_out(2, True)
    assert Paper.objects.visible().get().abstract == ""
    leave_out(2, False)
    assert Paper.objects.visible().get().abstract == "Not this one’s."


def test_the_retraction_of_a_copy_holds_for_the_work_until_it_is_unfolded(check):
    check([copy("a"), copy("b", outside=True, status="retracted")])
    assert Paper.objects.get(local_id="a").is_retracted
    assert not Paper.objects.recommendable().exists()
    decide("a", "b", Verdict.DIFFERENT)
    assert Paper.objects.recommendable().get().local_id == "a"


def test_a_preprint_is_linked_once_and_not_folded(check):
    check([copy("a", venue="Coastal Notes"), copy("b"), copy("early", type="preprint", year=2019)])
    assert shown() == {"a", "early"}
    assert len(standing("versions")) == 1


def test_after_a_small_import_only_it_and_its_candidates_are_read(check, monkeypatch):
    check([*sample_records(), copy("a")])
    read = []

    def noting_title(fields):
        read.append(fields["title"])
        return NormalisedRecord(fields)

    monkeypatch.setattr(stored, "NormalisedRecord", noting_title)
    check([copy("b")])
    assert folds()["b"] == "a"
    assert set(read) == {TITLE}


@pytest.mark.parametrize("was_built", [True, False])
def test_a_preview_says_what_is_already_here(load, was_built):
    load([copy("a", doi="10.1234/a")])
    if was_built:
        check_records()
    keys, table = MatchKey.objects.count(), io.StringIO()
    incoming = [
        copy("1", title=TITLE.upper()),
        copy("2", doi="10.1234/other"),
        copy("3", type="preprint"),
        record("4", "Peat"),
    ]
    report = import_items(
        map(Record.model_validate, incoming), Report("x", preview=True, table=table)
    )
    assert report.tally == (
        "4 new, 0 changed, 0 unchanged, 0 rejected. Already here under another id: 1. "
        "Perhaps already here: 1. Versions of papers here: 1. Nothing was stored."
    )
    assert f"Already here as “{TITLE}” (records::a)" in table.getvalue()
    assert (Paper.objects.count(), MatchKey.objects.count()) == (1, keys)

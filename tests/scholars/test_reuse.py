import shutil

import pytest

from recommender.building.preparing import check_records
from scholars.importing.undoing import undo_import
from scholars.models import Pair, Paper, Reuse, ReuseIndex, SourceRecord
from scholars.reuse import checking, index_file
from scholars.reuse.findings import current_findings, set_verdicts
from scholars.works.editing import decide_pairs, edit_paper
from tests.reused_texts import PASSAGE, TERNS, TIDES, invented, paper, repository

PAIRS = {("other", "first"), ("own", "thesis")}


@pytest.fixture
def checked(load):
    def checked(records=(), **options):
        if records:
            load(records, **options)
        check_records()
        return set(current_findings().values_list("paper__local_id", "source__local_id"))

    assert checked(repository()) == PAIRS
    return checked


@pytest.fixture
def texts_read(checked, monkeypatch):
    texts, read = [], checking.fingerprint
    monkeypatch.setattr(checking, "fingerprint", lambda text: texts.append(text) or read(text))
    return texts


def edit(local_id, **values):
    edit_paper(Paper.objects.get(local_id=local_id).pk, values)


def decide(local_id):
    pk = Reuse.objects.get(paper__local_id=local_id).pk
    set_verdicts({pk: "fine"})
    return pk


def test_an_export_names_the_source_and_can_be_imported_again(built, command, load):
    built(repository())
    papers = command("export", "papers")
    assert {p["id"]: p["reuses"] for p in papers if p["reuses"]} == {
        "other": [{"id": "first", "share": pytest.approx(0.53, abs=0.03)}],
        "own": [{"id": "thesis", "share": pytest.approx(0.28, abs=0.03)}],
    }
    built(papers)
    assert command("export", "papers") == papers


def test_after_a_small_import_only_its_texts_are_read(checked, texts_read):
    late = f"{invented('apart 3')} {invented(9)}"
    assert checked([paper("late", late, 2024)]) == PAIRS | {("late", "apart3")}
    checked()
    assert texts_read == [late]


def test_an_earlier_source_takes_over_until_its_import_is_undone(checked):
    assert checked([paper("oldest", f"{PASSAGE}. {invented(9)}", 2001)]) == {
        ("first", "oldest"), ("other", "oldest"), ("own", "thesis"),
    }  # fmt: skip
    undo_import()
    assert checked() == PAIRS


@pytest.mark.parametrize("changed", ["other", "first"])
def test_a_changed_record_is_checked_again_and_the_verdict_outlasts_it(checked, changed):
    pk = decide("other")
    edit(changed, abstract=invented(9))
    assert checked() == {("own", "thesis")}
    edit(changed, abstract=TERNS)
    assert checked() == PAIRS
    assert current_findings().get(verdict="fine").pk == pk


def test_a_corrected_year_turns_the_pair_round_with_its_verdict(checked):
    decide("other")
    edit("other", year=2000)
    assert checked() == {("first", "other"), ("own", "thesis")}
    assert Reuse.objects.get(verdict="fine").paper.local_id == "first"


def test_a_hidden_record_leaves_at_once_and_comes_back(checked):
    edit("first", status="hidden")
    assert current_findings().count() == 1
    assert checked() == {("own", "thesis")}
    edit("first", status="public")
    assert checked() == PAIRS


def test_folding_and_unfolding_are_noticed_and_keep_a_verdict(checked):
    ends = SourceRecord.objects.filter(local_id__in=["own", "thesis"]).order_by("pk")
    Reuse.objects.update(verdict="fine")
    pair, _ = Pair.objects.get_or_create(first=ends[0], second=ends[1])
    for verdict, count in (("same", 1), ("different", 2)):
        decide_pairs({pair.pk: verdict})
        checking.check_reuse([], lambda *_: None)
        assert current_findings().count() == current_findings().filter(verdict="fine").count()
        assert current_findings().count() == count


@pytest.mark.parametrize("mishap", ["missing", "empty", "cut", "altered", "version", "restored"])
def test_an_index_that_cannot_be_trusted_is_made_again(checked, texts_read, mishap, monkeypatch):
    pk, row = decide("other"), ReuseIndex.objects.get()
    path = index_file.folder() / str(row)
    data = path.read_bytes()
    if mishap == "missing":
        shutil.rmtree(index_file.folder())
    elif mishap == "version":
        monkeypatch.setattr(index_file, "VERSION", index_file.VERSION + 1)
    elif mishap == "restored":
        for number in range(2):
            edit("apart0", abstract=invented(f"edit {number}"))
            checked()
        row.save()
    else:
        path.write_bytes({"empty": b"", "cut": data[:-3], "altered": data[:-4] + b"four"}[mishap])
    texts_read.clear()
    assert checked() == PAIRS
    assert len(texts_read) == len(repository())
    assert Reuse.objects.get(verdict="fine").pk == pk
    assert index_file.open_index() is not None


def test_a_check_that_is_cut_short_leaves_the_last_one_whole(checked, load, monkeypatch):
    load([paper("late", f"{invented(9)} {TIDES}", 2024)])
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(checking, "replace_findings", lambda *_: 1 / 0)
        check_records()
    assert len(index_file.open_index()) == len(repository())
    assert checked() == PAIRS | {("late", "thesis")}

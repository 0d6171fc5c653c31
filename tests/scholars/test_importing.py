import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholars.importing import importer, journal
from scholars.importing.importer import import_items
from scholars.importing.placement import MAX_WORKS_AN_ID
from scholars.importing.report import Report
from scholars.importing.undoing import NothingToUndo, undo_import
from scholars.lookup.public_ids import paper_ids
from scholars.models import Paper, Repository, SourceRecord
from scholars.records import Deletion, Record, Rejection
from scholars.works.editing import edit_paper
from tests.records import planted, record

PIA = {"given": "Pia", "family": "Orlund"}


def stored():
    return {(p.source, p.local_id): shown(p) for p in Paper.objects.all()}


def shown(paper):
    return paper.described() | {"status": paper.status}


@pytest.mark.parametrize("name", ["records.jsonl", "Records.json", "records (1).jsonl"])
def test_importing_again_makes_no_copies(load, name):
    records = [*planted(3), {"title": "No id, year or author"}]
    assert load(records).counts == {"new": 10}
    revision = Repository.get().revision
    assert load(records, name).counts == {"unchanged": 10}
    assert (Paper.objects.count(), Repository.get().revision) == (10, revision)


@pytest.mark.parametrize(
    "correction",
    [
        {"title": "Salt-marsh birds: a census"},
        {"title": "Waders of the coast"},
        {"abstract": "Rewritten from top to bottom."},
        {"year": 2022},
        {"authors": [PIA]},
        {"status": "hidden"},
    ],
)
def test_a_corrected_record_updates_its_paper(load, correction):
    original = record("1", by="bo", abstract="We counted redshank on ten marshes.", year=2021)
    load([original])
    pk = Paper.objects.get().pk
    assert load([original | correction]).counts == {"changed": 1}
    paper = Paper.objects.get()
    assert paper.pk == pk and correction.items() <= shown(paper).items()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (record("1", "Salt marsh birds"), record("1", "Peat cores")),
        (record("1", "Reed beds", "bo", year=2020), record("1", "Peat cores", "bo", year=2020)),
        (record("1", "Annual report 2019"), record("1", "Annual report 2020")),
        (record("1", "Reeds", doi="10.1234/book"), record("1", "Peat", doi="10.1234/book")),
        (record("1", "Editorial", "bo"), record("1", "Editorial", authors=[PIA])),
        ({"title": "Notes", "abstract": "On reeds."}, {"title": "Notes", "abstract": "Pay"}),
    ],
)
def test_different_works_never_overwrite_each_other(load, first, second):
    for _ in range(2):
        load([first])
        load([second])
    assert [paper.title for paper in Paper.objects.order_by("pk")] == [
        first["title"],
        second["title"],
    ]
    assert len(set(paper_ids().values())) == 2


def test_different_ids_are_different_records_however_alike(load):
    assert load([record("1"), record("2")]).counts == {"new": 2}


def test_an_id_used_for_everything_is_refused_past_the_limit(load):
    report = load([record("x", f"Report {n}") for n in range(MAX_WORKS_AN_ID + 1)])
    assert (report.accepted, report.rejections[0].line) == (MAX_WORKS_AN_ID, MAX_WORKS_AN_ID + 1)


@pytest.mark.parametrize("name", ["records.jsonl", "other.jsonl"])
def test_a_thinner_copy_blanks_nothing_and_does_not_publish_what_is_hidden(load, name):
    authors = [PIA | {"affiliation": "Ecology"}, {"given": "Bo", "family": "Tesk"}]
    load([record("1", authors=authors, abstract="Counts.", year=2020, status="hidden")])
    before = stored()
    load([record("1", authors=["Orlund, P."])], name)
    assert before.items() <= stored().items()


def test_a_hidden_record_is_public_again_only_when_its_source_says_so(load):
    load([record("1", status="hidden")])
    assert load([record("1")]).counts == {"unchanged": 1}
    load([record("1", abstract="Fuller, but as silent.")])
    load([record("1", status="retracted")])
    assert Paper.objects.get().status == "hidden"
    load([record("1", status="public")])
    assert Paper.objects.get().status == "public"


def test_a_deletion_hides_its_paper(load):
    load([record("1"), record("2")])
    report = import_items([Deletion("1"), Deletion("never seen")], Report("records.xml"))
    assert report.counts == {"withdrawn": 1, "unchanged": 1}
    assert [paper.local_id for paper in Paper.objects.visible()] == ["2"]


def test_staff_edits_outlast_imports_and_their_undoing(load):
    load([record("1", "Salt mash birds", year=2020)])
    edit_paper(Paper.objects.get().pk, {"title": "Waders", "status": "hidden"})
    load([record("1", "Salt mash birds.", year=2021, status="public")])
    assert shown(Paper.objects.get()) == {"title": "Waders", "year": 2021, "status": "hidden"}
    undo_import()
    paper = Paper.objects.get()
    assert shown(paper) == {"title": "Waders", "year": 2020, "status": "hidden"}
    edit_paper(paper.pk, {"title": "Salt mash birds", "status": "public"})
    assert Paper.objects.get().edits == {}


RECORDS = st.lists(
    st.fixed_dictionaries(
        {"id": st.sampled_from("123"), "title": st.sampled_from(["Reed beds", "Peat cores"])},
        optional={"year": st.sampled_from([2020, 2021]), "status": st.just("hidden")},
    ),
    min_size=1,
    max_size=6,
)


@given(RECORDS, RECORDS)
def test_a_preview_foretells_the_import_and_undo_takes_it_back(load, monkeypatch, first, second):
    monkeypatch.setattr(importer, "BATCH_RECORDS", 2)
    Paper.objects.all().delete()
    load(first)
    before = stored()
    preview = load(second, preview=True)
    assert stored() == before
    assert load(second).counts == preview.counts
    if set(preview.counts) != {"unchanged"}:
        undo_import()
    assert stored() == before


def test_only_the_latest_import_can_be_undone_and_once(load):
    load([record("1")])
    load([record("2")])
    load([record("2")])
    with pytest.raises(NothingToUndo, match="no longer the latest"):
        undo_import(SourceRecord.objects.get(local_id="1").created_by_id)
    assert "1 removed" in undo_import()
    with pytest.raises(NothingToUndo):
        undo_import()
    assert Paper.objects.get().local_id == "1"


def test_an_interrupted_import_leaves_whole_batches_and_is_finished_and_undone_as_one(
    load, monkeypatch
):
    monkeypatch.setattr(importer, "BATCH_RECORDS", 4)
    insert = journal.insert_rows

    def insert_then_fail(*arguments):
        insert(*arguments)
        if Paper.objects.count() > 4:
            raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(journal, "insert_rows", insert_then_fail)
        load(planted(3))
    assert Paper.objects.count() == 4
    assert load(planted(3)).counts == {"unchanged": 4, "new": 5}
    assert "9 removed" in undo_import()


def test_the_report_has_a_row_a_record_and_no_formulas(db):
    table = io.StringIO()
    items = [Record(id="1", title="=1+1", line=1), Rejection(2, "it has no title")]
    import_items(items, Report("a.csv", table=table))
    assert list(csv.reader(table.getvalue().splitlines()))[1:] == [
        ["a.csv", "1", "new", "1", "'=1+1", ""],
        ["a.csv", "2", "rejected", "", "", "it has no title"],
    ]


def test_queries_do_not_grow_with_the_records(load, django_assert_max_num_queries):
    with django_assert_max_num_queries(20):
        load(planted(60))

"""Whatever is withdrawn, corrected or decided holds for the work, however its copies arrive."""

import pytest

from recommender.building.preparing import check_records
from recommender.building.steps import build_site
from recommender.published.exporting import exported_papers
from scholars.classification.screening import has_examples, screened, set_screening
from scholars.importing.importer import import_file, import_items
from scholars.importing.report import Report
from scholars.importing.undoing import undo_import
from scholars.lookup.papers import with_identifier, works_of
from scholars.models import Pair, Paper, SourceRecord
from scholars.records import Deletion, Record
from scholars.works.editing import decide_pairs, edit_paper, leave_out
from tests.records import TITLE, bulk, copy, planted, record

ABSTRACT = "Redshank nests fail where spring tides flood the marsh, and thrive behind new creeks."
NEW_TITLE = "Tides, creeks and the breeding of redshank"


def shown(field="title"):
    return list(Paper.objects.visible().order_by("pk").values_list(field, flat=True))


def harvest(*items, source="repo.example.edu/oai", **options):
    items = [item if isinstance(item, Deletion) else Record.model_validate(item) for item in items]
    return import_items(items, Report("harvest"), source=source, harvested=True, **options)


@pytest.fixture
def load_text(db, tmp_path):
    def load_text(name, text, **options):
        (tmp_path / name).write_text(text, "utf-8")
        return import_file(tmp_path / name, Report(name), **options)

    return load_text


@pytest.mark.parametrize("is_harvested_first", [False, True])
def test_a_harvest_corrects_and_withdraws_what_was_also_uploaded(load, is_harvested_first):
    peat = {"title": "Carbon storage in upland peat after rewetting"}
    steps = [
        lambda: load([copy("1", abstract=ABSTRACT), copy("2", **peat)]),
        lambda: harvest(copy("oai:1"), copy("oai:2", **peat)),
    ]
    for step in reversed(steps) if is_harvested_first else steps:
        step()
    harvest(copy("oai:1", title=NEW_TITLE), Deletion("oai:2"))
    assert (shown(), shown("abstract"), shown("pk")) == ([NEW_TITLE], [ABSTRACT], [1])

    load([copy("1", abstract=ABSTRACT, keywords=["waders"]), copy("2", status="public", **peat)])
    load([copy("old")], "an older export.jsonl")
    build_site()
    assert (shown(), shown("keywords")) == ([NEW_TITLE], [["waders"]])

    harvest(copy("oai:2", **peat))
    assert shown("pk") == [1, 2]


@pytest.mark.parametrize(
    ("fields", "oai_id"),
    [
        ({"id": "x", "identifiers": ["hdl:123/17"]}, "oai:repo.example.edu:123/17"),
        ({"id": "17", "url": "https://repo.example.edu/17/"}, "oai:repo.example.edu:17"),
    ],
)
def test_an_item_deleted_before_the_first_harvest_withdraws_its_upload(load, fields, oai_id):
    load([copy("x") | fields, record("18", url="https://elsewhere.example.edu/18/")])
    report = harvest(Deletion(oai_id), Deletion("oai:repo.example.edu:18"))
    assert (report.counts["withdrawn"], shown("local_id")) == (1, ["18"])
    harvest(copy(oai_id))
    assert shown("pk") == [1, 2]


ARRIVALS = {
    "a first harvest": lambda load, one: harvest(one | {"id": "oai:1"}),
    "a source name typed": lambda load, one: load([one], source="Repository"),
    "renamed, with more": lambda load, one: load([one | {"language": "en"}], "new.jsonl"),
    "no ids": lambda load, one: load([one | {"id": ""}]),
    "an index": lambda load, one: load([one | {"id": "W1", "indexed": True}], "index.jsonl"),
}


@pytest.mark.parametrize("arrival", ARRIVALS)
@pytest.mark.parametrize(
    "one", [copy("1"), {"id": "1", "title": "Editorial"}], ids=["full", "bare"]
)
def test_a_copy_of_what_staff_withdrew_is_never_public(load, arrival, one):
    load([one])
    edit_paper(1, {"status": "hidden"})
    ARRIVALS[arrival](load, one)
    assert shown() == []
    build_site()
    assert shown() == []


def test_a_withdrawal_reaches_the_copies_of_a_first_import_before_any_build(load):
    load([copy("a"), copy("b")])
    edit_paper(2, {"status": "hidden"})
    assert shown() == []


def test_a_withdrawn_record_among_many_takes_along_a_copy_from_an_earlier_batch(load, monkeypatch):
    monkeypatch.setattr("scholars.importing.importer.BATCH_RECORDS", 1)
    load([copy("a"), copy("b", status="hidden"), copy("c")])
    assert shown() == []


@pytest.mark.parametrize(("verdict", "public"), [("same", []), ("different", ["b"])])
def test_a_doubtful_copy_of_a_withdrawn_work_waits_for_staff(load, staff, verdict, public):
    load([copy("a", doi="10.1234/a")])
    edit_paper(1, {"status": "hidden"})
    load([copy("b", doi="10.1234/b")])
    assert shown() == []
    assert "1 possible copy of withdrawn papers" in staff.get("/staff/").text
    assert "waits out of sight" in staff.get("/staff/desk/doubtful/").text
    decide_pairs({Pair.objects.get().pk: verdict})
    assert shown("local_id") == public


def test_a_doubtful_copy_comes_back_with_the_work(load):
    load([copy("a", doi="10.1234/a"), copy("b", doi="10.1234/b")])
    edit_paper(1, {"status": "hidden"})
    assert shown() == []
    edit_paper(1, {"status": "public"})
    assert shown("local_id") == ["a", "b"]


def test_undoing_an_import_forgets_no_withdrawal(load):
    load([copy("a"), record("b")])
    edit_paper(1, {"status": "hidden"})
    assert "1 removed, 0 restored. 1 that staff withdrew" in undo_import()
    load([copy("a"), record("b")])
    assert shown("local_id") == ["b"]


def test_a_small_file_of_changes_finds_its_records_whatever_it_is_called(load):
    load([*planted(4), copy("a"), record("b", by="bo", year=2020)], "repository.jsonl")
    changes = [
        copy("a", status="hidden"),
        record("b", venue="Coastal Notes"),
        record("new", "Peat"),
    ]
    assert load(changes, "changes on Friday.jsonl").counts == {"changed": 2, "new": 1}
    assert TITLE not in shown()
    assert Paper.objects.get(local_id="b").venue == "Coastal Notes"


def test_another_system_with_the_same_ids_changes_nothing(load):
    load([record("1", "Peat cores"), record("2", "Reed beds"), record("3", "Tides")], "ours.jsonl")
    theirs = [record("1", "Wages"), record("2", "Rents"), {"id": "3", "status": "hidden"}]
    assert load(theirs, "theirs.jsonl").counts == {"new": 2, "unchanged": 1}
    assert shown() == ["Peat cores", "Reed beds", "Tides", "Wages", "Rents"]


def test_a_withdrawal_by_an_id_that_two_sources_use_must_name_one(load):
    load([record("1", "Peat cores")], "ours.jsonl")
    load([record("1", "Wages")], "theirs.jsonl")
    report = load([{"id": "1", "status": "hidden"}], "gone.jsonl")
    assert "“ours” and “theirs”" in str(report)
    load([{"id": "1", "status": "hidden", "source": "theirs"}], "gone.jsonl")
    assert shown() == ["Peat cores"]


@pytest.mark.parametrize("name", ["records.jsonl", "takedowns.jsonl"])
@pytest.mark.parametrize("tombstone", [{"title": "[Removed]"}, {"title": "Item withdrawn"}, {}])
def test_a_tombstone_withdraws_its_record_and_any_copy(load, name, tombstone):
    load([copy("a")])
    assert load([{"id": "a", "status": "hidden", **tombstone}], name).counts == {"withdrawn": 1}
    load([copy("b")], "other.jsonl")
    assert (shown(), SourceRecord.objects.count()) == ([], 2)


def test_a_tombstone_holds_against_an_older_export_that_comes_after_it(load):
    load([{"id": "a", "title": "[Removed]", "status": "hidden"}])
    load([copy("a")])
    assert shown() == []


def test_only_the_source_that_withdrew_a_work_or_staff_bring_it_back(load):
    load([copy("a")])
    load([copy("b")], "faculty.jsonl")
    load([copy("a", status="hidden")])
    load([copy("a")])
    load([copy("b", status="public")], "faculty.jsonl")
    assert shown() == []
    edit_paper(1, {"status": "public"})
    load([copy("a", status="hidden")])
    assert shown("pk") == [1]
    load([copy("b", status="hidden")], "faculty.jsonl")
    assert shown() == []


def test_a_harvest_does_not_lift_a_withdrawal_made_by_a_file(load):
    harvest(copy("oai:1"))
    load([{"id": "oai:1", "status": "hidden"}], "takedown.jsonl")
    harvest(copy("oai:1"))
    assert shown() == []


def test_staff_are_shown_a_work_of_which_the_source_only_removed_a_second_deposit(staff):
    harvest(copy("oai:1"), copy("oai:2"))
    harvest(Deletion("oai:2"))
    assert shown() == []
    assert TITLE in staff.get("/staff/papers/?show=twice").text


def test_a_retraction_outlasts_its_record_and_a_withdrawal(load):
    load([copy("a")])
    harvest(copy("W1", status="retracted", indexed=True), source="index")
    harvest(Deletion("W1"), source="index")
    edit_paper(1, {"status": "hidden"})
    edit_paper(1, {"status": "public"})
    assert shown("status") == ["retracted"]
    edit_paper(1, {"status": "public"})
    assert shown("status") == ["public"]


def test_a_version_of_a_retracted_work_is_at_once_not_recommended(load):
    load([copy("a", venue="Coastal Notes"), copy("early", type="preprint")])
    edit_paper(1, {"status": "retracted"})
    assert (len(shown()), Paper.objects.recommendable().count()) == (2, 0)


def test_a_source_can_take_away_an_abstract_and_an_author_that_a_copy_still_has(load):
    load([copy("a", abstract=ABSTRACT)])
    load([copy("b", abstract=ABSTRACT)], "other.jsonl")
    assert load([copy("a", by="pia", abstract="")]).counts == {"changed": 1}
    load([copy("c", abstract=ABSTRACT)], "a later copy.jsonl")
    paper = Paper.objects.visible().get()
    assert (paper.abstract, paper.author_names) == ("", ["Pia Tesk"])
    undo_import()
    load([copy("a", by="")])
    assert shown("authors") == [[]]


def test_a_table_blanks_an_empty_cell_and_not_a_missing_column(load_text):
    load_text("a.csv", f'ID,Title,Abstract,Journal\n1,{TITLE},"{ABSTRACT}",Coastal Notes\n')
    assert load_text("a.csv", f"ID,Title\n1,{TITLE}\n").counts == {"unchanged": 1}
    load_text("a.csv", f"ID,Title,Abstract\n1,{TITLE},\n")
    assert (shown("abstract"), shown("venue")) == ([""], ["Coastal Notes"])


def test_a_tagged_export_blanks_only_what_its_other_records_have(load_text):
    def ris(*abstracts):
        entries = (
            f"TY  - JOUR\nID  - {n}\nTI  - Peat {n}\n{a}ER  - \n" for n, a in enumerate(abstracts)
        )
        return load_text("a.ris", "".join(entries))

    ris("AB  - One.\n", "AB  - Two.\n")
    assert ris("", "").counts == {"unchanged": 2}
    ris("", "AB  - Two.\n")
    assert shown("abstract") == ["", "Two."]


def test_a_harvested_record_is_whole(db):
    harvest(copy("oai:1", abstract=ABSTRACT))
    harvest(copy("oai:1"))
    assert shown("abstract") == [""]


DSPACE = (
    "id,collection,dc.title,dc.identifier.uri\n"
    "u1,123/1,Peat cores,http://hdl.handle.net/123/7\n"
    "u2,123/1,Minutes of the pay committee,http://hdl.handle.net/123/8\n"
)


def test_a_dspace_export_shows_only_what_a_harvest_lists(load_text):
    assert "2 stay off the site" in str(load_text("export.csv", DSPACE))
    assert shown() == []
    harvest({"id": "oai:r:123/7", "title": "Peat cores", "identifiers": ["hdl:123/7"]})
    build_site()
    assert (shown(), shown("pk")) == (["Peat cores"], [1])


def test_staff_can_vouch_for_a_dspace_export(load_text, staff):
    load_text("export.csv", DSPACE)
    assert "pay committee" in staff.get("/staff/papers/?show=unconfirmed").text
    staff.post("/staff/papers/confirm/", {"paper": [1]})
    load_text("export.csv", DSPACE)
    assert shown() == ["Peat cores"]
    load_text("export.csv", DSPACE, all_public=True)
    assert len(shown()) == 2
    undo_import()
    staff.post("/staff/papers/confirm/", {"up_to": 1})
    assert shown() == ["Peat cores"]


def test_fields_come_from_staff_then_the_repository_then_other_copies(load, staff):
    theirs = copy("W1", indexed=True, title=TITLE.upper(), abstract=ABSTRACT, doi="10.1234/w")
    theirs["authors"][0] |= {"orcid": "0000-0002-1825-0097", "id": "A1"}
    load([theirs], "index.jsonl")
    load([copy("a", authors=["Tesk, P.", "Tesk, I."], venue="Coastal Notes")], "ours.jsonl")
    edit_paper(1, {"venue": "Coastal Studies"})
    paper = Paper.objects.visible().get()
    assert (paper.pk, paper.local_id, paper.title, paper.abstract) == (1, "a", TITLE, ABSTRACT)
    assert (paper.author_names, paper.authors[0]["orcid"][-4:]) == (
        ["Pia Tesk", "Ilo Tesk"],
        "0097",
    )
    origins = staff.get("/staff/papers/2/").context["origins"]
    sources = {origin.label: origin.record and origin.record.source for origin in origins}
    assert sources.items() >= {"Title": "ours", "Abstract": "index", "Venue": None}.items()


def test_a_work_is_found_by_the_identifiers_of_all_its_records(load):
    load([copy("a", identifiers=["hdl:123/7"])])
    load([copy("b", doi="10.1234/B")], "other.jsonl")
    edit_paper(1, {"doi": "10.1234/c"})
    for identifier in ("123/7", "10.1234/b", "10.1234/c"):
        assert works_of(with_identifier(identifier)).get().pk == 1


def test_edits_and_subjects_stay_when_copies_arrive_under_either_title(load):
    load([copy("a")])
    edit_paper(1, {"title": NEW_TITLE, "subjects": ["Ecology"]})
    load([copy("full", abstract=ABSTRACT, subjects=["Birds"])], "fuller.jsonl")
    load([copy("right", title=NEW_TITLE)], "corrected.jsonl")
    assert (shown(), shown("subjects"), shown("pk")) == ([NEW_TITLE], [["Ecology"]], [1])


def test_what_was_decided_on_two_works_holds_for_both_as_one_and_parts_again(load):
    load([copy("a", doi="10.1234/a"), copy("b", doi="10.1234/b")])
    edit_paper(2, {"subjects": ["Ecology"], "status": "retracted"})
    before = decide_pairs({Pair.objects.get().pk: "same"})
    assert (shown("subjects"), shown("status")) == ([["Ecology"]], ["retracted"])
    decide_pairs(before)
    assert (shown("subjects"), shown("status")) == ([[], ["Ecology"]], ["public", "retracted"])


def test_a_work_with_copies_is_rejected_and_let_in_as_one(load):
    load([*planted(2), copy("a"), copy("b"), copy("c")])
    check_records()
    pk = Paper.objects.visible().get(title=TITLE).pk
    set_screening({pk: "rejected"})
    load([copy("d")], "other.jsonl")
    assert (screened("rejected").count(), has_examples(), shown().count(TITLE)) == (1, False, 0)
    set_screening({pk: "accepted"})
    assert shown().count(TITLE) == 1


@pytest.mark.parametrize("tombstone", [{}, {"title": "[Removed]"}])
def test_a_file_from_outside_withdraws_none_of_ours_by_its_id(load, tombstone):
    load([record("1", "Peat cores"), record("2", "Reed beds")], "ours.jsonl")
    gone = {"id": "2", "status": "hidden", **tombstone}
    load([record("1", "Wages", outside=True), gone], "theirs.jsonl")
    load([gone], "others.jsonl", outside=True)
    assert shown() == ["Peat cores", "Reed beds", "Wages"]


def test_a_long_file_is_judged_by_its_later_ids_too(load, monkeypatch):
    load([record("3", "Peat cores"), record("4", "Reed beds")], "ours.jsonl")
    monkeypatch.setattr("scholars.importing.importer.BATCH_RECORDS", 2)
    first = [record("1", "Wages"), record("2", "Rents")]
    load([*first, record("3", "Taxes"), {"id": "4", "status": "hidden"}], "theirs.jsonl")
    assert "Reed beds" in shown()


def test_a_tombstone_in_any_words_withdraws_its_record(load):
    load([copy("a")])
    load([{"id": "a", "title": "[Verwijderd]", "status": "hidden"}])
    assert shown() == []


def test_correcting_an_item_that_may_be_private_does_not_publish_it(load, load_text):
    load_text("export.csv", DSPACE)
    correction = {"id": "u2", "title": "Minutes of the pay committee", "year": 2020}
    assert (load([correction], "changes.jsonl").counts, shown()) == ({"changed": 1}, [])
    load([correction | {"status": "public"}], "changes.jsonl")
    assert shown("pk") == [2]


@pytest.mark.parametrize("status", ["public", "hidden"])
def test_undoing_a_correction_parts_the_works_that_it_folded(load, status):
    peat, links = "Carbon storage in upland peat", {"doi": "10.1234/b", "url": "https://x.org/b"}
    load([copy("a")])
    load([copy("a", venue="Coastal Notes", status=status)])
    load([copy("b", title=peat, **links)], "other.jsonl")
    before = shown()
    load([copy("b", **links)], "other.jsonl")
    assert peat not in shown()
    undo_import()
    assert shown() == before


def test_undoing_a_correction_leaves_earlier_copies_together(load):
    load([copy("a")])
    harvest(copy("oai:1"))
    harvest(copy("oai:1", title=NEW_TITLE))
    harvest(copy("oai:1", title=NEW_TITLE, venue="Coastal Notes"))
    undo_import()
    assert shown() == [NEW_TITLE]


def test_an_export_imported_elsewhere_keeps_a_work_with_a_record_left_out(load):
    load([copy("a"), copy("b")])
    leave_out(2, True)
    exported = list(exported_papers(None))
    undo_import()
    load(exported, "exported.jsonl")
    assert shown("local_id") == ["a"]


def test_an_export_neither_publishes_nor_withdraws_what_may_be_private(load, load_text):
    load_text("export.csv", DSPACE)
    link = {"identifiers": ["hdl:123/8"]}
    load([record("W1", "Minutes of the pay committee", indexed=True, **link)], "index.jsonl")
    exported = list(exported_papers(None))
    assert [one["status"] for one in exported] == ["hidden", "hidden", "public"]
    load(exported, "exported.jsonl")
    assert shown("local_id") == ["W1"]
    harvest({"id": "oai:r:123/7", "title": "Peat cores", "identifiers": ["hdl:123/7"]})
    assert shown("pk") == [1, 2]


def test_a_long_byline_keeps_its_names_when_a_copy_has_initials_in_other_places(load):
    families = [one["title"].split()[0].title() for one in bulk(150)]
    load([copy("a", authors=[{"given": "Pia", "family": family} for family in families])])
    initials = [{"given": "P.", "family": family} for family in families]
    harvest(copy("oai:1", authors=[initials[0], *initials[2:]]))
    assert [{person["given"] for person in byline} for byline in shown("authors")] == [{"Pia"}]


@pytest.mark.parametrize("is_overruled", [False, True])
def test_a_takedown_by_file_holds_for_what_a_harvest_had_deleted(load, is_overruled):
    harvest(copy("oai:1"))
    harvest(Deletion("oai:1"))
    if is_overruled:
        edit_paper(1, {"status": "public"})
    load([{"id": "oai:1", "status": "hidden"}], "takedown.jsonl")
    assert shown() == []
    harvest(copy("oai:1"))
    assert shown() == []


def test_importing_an_export_withdraws_no_paper_that_only_waits(load, command):
    load([copy("a", doi="10.1234/a"), copy("b", doi="10.1234/b"), record("c", "Peat")])
    edit_paper(1, {"status": "hidden"})
    set_screening({3: "held"})
    load(command("export", "papers"), "export.jsonl")
    decide_pairs({Pair.objects.get().pk: "different"})
    set_screening({3: "accepted"})
    assert shown("local_id") == ["b", "c"]

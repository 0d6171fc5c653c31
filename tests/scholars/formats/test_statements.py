"""What a file says about a record, besides its fields: where it is from, and what is gone."""

import json

import pytest

from scholars.formats import limits
from scholars.records import Deletion, Rejection
from tests.scholars.formats.samples import FORMATS, written

DIM = """<dim><field mdschema="dc" element="title">T</field>
<field mdschema="dspace" element="entity" qualifier="type">%s</field></dim>"""
XOAI = """<metadata>
<element name="dc"><element name="title"><element name="en"><field name="value">T</field>
</element></element></element>
<element name="dspace"><element name="entity"><element name="type"><element name="none">
<field name="value">%s</field></element></element></element></element></metadata>"""
MODS = "<mods><titleInfo><title>T</title></titleInfo>%s</mods>"
INDEXES = ("arxiv", "crossref", "medline", "openalex", "pubmed", "scopus", "wos")


@pytest.mark.parametrize("name", FORMATS)
def test_records_of_an_index_are_known_as_such(read, name):
    [record] = read(written(name))
    assert record.indexed == name.startswith(INDEXES)
    assert record.as_json().keys().isdisjoint({"indexed", "unconfirmed", "blank"})


@pytest.mark.parametrize(
    ("content", "indexed"),
    [
        ('{"title": "T", "indexed": true}', True),
        ('{"title": "T", "indexed": "in three databases"}', False),
        ('{"title": ["T"], "DOI": "10.1234/x"}', True),
        ("@article{a, title={T}, source={Scopus}}", True),
        ("id,title\nhttps://openalex.org/W1,T", True),
        ("ID,Title,EID\n7,T,2-s2.0-1", False),
    ],
)
def test_an_index_is_recognised_in_a_common_format(read, content, indexed):
    assert [record.indexed for record in read(content)] == [indexed]


@pytest.mark.parametrize(
    ("content", "unconfirmed"),
    [
        ("id,collection,dc.title\n1,9/2,T", True),
        ("id,collection,dc.title,discoverable\n1,9/2,T,", True),
        ("id,collection,dc.title,discoverable\n1,9/2,T,true", False),
        ("dc.title\nT", False),
        (DIM % "Publication", False),
        ('{"title": "T", "unconfirmed": "by whom", "blank": "no"}', False),
    ],
)
def test_dspaces_export_cannot_say_what_is_public(read, content, unconfirmed):
    assert [record.unconfirmed for record in read(content)] == [unconfirmed]


@pytest.mark.parametrize(
    ("content", "blank"),
    [
        ('{"title": "T"}', set()),
        ('{"title": "T", "Venue": "", "authors": [], "doi": null}', {"venue", "authors", "doi"}),
        ('{"title": "T", "id": "", "source": "", "status": null, "outside": null}', set()),
        ('{"title": "T", "year": null, "date": "2021-04-09"}', set()),
        ("ID,Title,Abstract,Authors,Journal,Status\n,T,,N/A,Notes,", {"abstract", "authors"}),
        ("Title,Author 1,Author 2,Keywords\nT,,Pia Orlund,", {"keywords"}),
        ("Title,DOI,URL\nT,,https://doi.org/10.1234/x", set()),
        ("Title,DOI\nT,pending", set()),
        ("dc.title,dc.description.abstract[en],dc.description.abstract\nT,,A", set()),
        ("dc.title,dc.description.abstract,dc.contributor.author\nT,,", {"abstract", "authors"}),
        ("Title,Authors,Abstract,EID\nT,,,2-s2.0-1", {"abstract", "authors"}),
        ("PT\tAU\tTI\tAB\tCR\nJ\tTesk, B\tT\t\t", {"abstract", "references"}),
        ("TY  - JOUR\nTI  - T\nAB  - \nER  - ", None),
        ("@article{a, title={T}, abstract={}}", None),
        ('{"title": "T", "author": [], "abstract": ""}', None),
        (MODS % "<abstract/>", None),
    ],
)
def test_an_empty_cell_is_told_from_a_missing_column(read, content, blank):
    assert [record.blank for record in read(content)] == [blank]


@pytest.mark.parametrize(
    "content",
    [
        "ID,Title,Status\n7,,withdrawn",
        "ID,Status\n7,hidden",
        "Record ID;Withdrawn;Reason\n7;yes;Duplicate",
        "id,collection,action\n7,9/2,withdraw",
        '\n{"id": 7, "Status": "Hidden", "title": " "}',
    ],
)
def test_an_id_and_a_hidden_status_withdraw_a_record(read, content):
    assert read(content) == [Deletion("7", 2)]


def test_a_deletion_keeps_the_source_that_it_names(read):
    line = json.dumps({"id": "theses::7", "source": "theses", "status": "hidden"})
    assert read(line) == [Deletion("7", 1, "theses")]


@pytest.mark.parametrize(
    "content", ["ID,Status\n7,public", "ID,Status\n,hidden", '{"id": [7], "status": "hidden"}']
)
def test_any_other_record_needs_a_title(read, content):
    assert [type(item) for item in read(content)] == [Rejection]


@pytest.mark.parametrize(
    ("content", "stated"),
    [
        ('{"title": "T"}', False),
        ('{"title": "T", "status": ""}', False),
        ("Title,Status\nT,", False),
        ("Title,Publication status\nT,Published", False),
        ("Title,Status\nT,In press", False),
        ("dc.title,dc.description.status\nT,Peer reviewed", False),
        ("@article{a, title={T}, pubstate={inpress}}", False),
        ('{"title": "T", "authorships": [], "is_retracted": false}', False),
        (XOAI % "Publication", False),
        ('{"title": "T", "status": "public"}', True),
        ("Title,Status\nT,Public", True),
        ("Title,Withdrawn\nT,no", True),
        ("dc.title,discoverable\nT,true", True),
        ("<eprint><title>T</title><eprint_status>archive</eprint_status></eprint>", True),
    ],
)
def test_only_a_word_on_visibility_states_that_a_record_is_public(read, content, stated):
    [record] = read(content)
    assert (record.status, "status" in record.model_fields_set) == ("public", stated)


@pytest.mark.parametrize("template", ["dc.title,dspace.entity.type\nT,%s", DIM, XOAI])
def test_dspaces_other_entities_are_not_papers(read, template):
    for entity in ("Journal", "JournalIssue", "Person", "OrgUnit", "Project"):
        [rejection] = read(template % entity)
        assert rejection.reason == f"it is not a paper: its entity type is {entity}"
    for entity in ("Publication", "Thesis", "JournalArticle", ""):
        assert [record.title for record in read(template % entity)] == ["T"]


def test_a_long_run_of_other_entities_does_not_end_a_file(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BAD_OR_BLANK_RUN", 3)
    items = read("dc.title,dspace.entity.type\n" + ",Person\n" * 5 + "T,Publication")
    assert items[-1].title == "T"


@pytest.mark.parametrize(
    ("note", "status"),
    [
        ('<note type="metadata visibility">CAMPUS</note>', "hidden"),
        ('<note displayLabel="Metadata visibility">BACKEND</note>', "hidden"),
        ("<note>metadata visibility = CONFIDENTIAL</note>", "hidden"),
        ('<note type="metadata visibility">FREE</note>', "public"),
        ('<note type="document visibility">CAMPUS</note>', "public"),
        ("<note>On metadata visibility: a survey</note>", "public"),
    ],
)
def test_pures_note_of_visibility_hides_a_record(read, note, status):
    assert [record.status for record in read(MODS % note)] == [status]


def test_a_status_in_wide_letters_still_withdraws(read):
    [record] = read("Title,Status\nPeat,ｗｉｔｈｄｒａｗｎ\n")
    assert record.status == "hidden"


def test_a_dspace_export_is_known_after_a_spreadsheet_has_saved_it(read):
    [record] = read("ID,COLLECTION,DC.TITLE,DC.DATE.ISSUED\nu1,123/1,Peat,44295\n")
    assert (record.unconfirmed, record.date) == (True, "2021-04-09")


@pytest.mark.parametrize(("tag", "indexed"), [("DB  - Scopus", True), ("DB  - Pure", False)])
def test_ris_that_names_an_index_is_from_one(read, tag, indexed):
    [record] = read(f"TY  - JOUR\nTI  - Peat\n{tag}\nER  - \n")
    assert record.indexed == indexed

import gzip
import json

import pytest

from scholars.formats import oai, openalex
from scholars.formats.errors import UnreadableFile
from scholars.records import Deletion
from scholars.records.references import names_of
from tests.scholars.formats.samples import ABSTRACT, FORMATS, OAI, ORCID, SAMPLES, workbook, written


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_paper(read, name):
    [record] = read(written(name))
    assert (record.id, record.title, record.year) == ("1", "Marais salé 1", 2021)
    assert (record.abstract, record.doi, record.source) == (ABSTRACT, "10.1234/1", "")
    assert [(a.given, a.family) for a in record.authors] == [("Pia", "Orlund"), ("Bo", "Tesk")]
    assert record.line > 0
    found = {
        "orcid": record.authors[0].orcid == ORCID,
        "affiliation": record.authors[0].affiliation == "Dune Lab",
        "references": [n for r in record.references for n in names_of(r)] == ["10.1234/cited"],
        "advisors": [advisor.name for advisor in record.advisors] == ["Ilo Vash"],
    }
    expected = SAMPLES.get(name, SAMPLES["csv"]).extras.split()
    assert {extra for extra in found if found[extra]} == set(expected)
    assert "@" not in json.dumps(record.as_json())


@pytest.mark.parametrize("name", FORMATS)
def test_what_is_read_survives_export_and_import(read, name):
    exported = read(gzip.compress(written(name)))[0].as_json()
    assert read(json.dumps(exported))[0].as_json() == exported


@pytest.mark.parametrize("name", ["csv", "ris", "bibtex", "wos_tab"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(read, name, encoding):
    content = written(name).decode().replace("\n", "\r\n").encode(encoding)
    assert read(content) == read(written(name))


def eprint(fields):
    return f"<eprints><eprint><title>T</title>{fields}</eprint></eprints>"


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (eprint("<eprint_status>buffer</eprint_status>"), "hidden"),
        (eprint("<eprint_status>something new</eprint_status>"), "hidden"),
        (eprint("<metadata_visibility>no_search</metadata_visibility>"), "hidden"),
        (eprint("<full_text_status>restricted</full_text_status>"), "public"),
        ("dc.title,discoverable\nT,false", "hidden"),
        ("dc.title,action\nT,withdraw", "hidden"),
        ("dc.title,dc.rights.accessRights\nT,embargoedAccess", "public"),
        ("Title,Visibility\nT,Backend - Restricted to Pure users", "hidden"),
        ("Title,Visibility\nT,Public - No restriction", "public"),
        ("Title,Workflow\nT,For approval", "hidden"),
        ("Title,Status\nT,Published", "public"),
        ("Title,Withdrawn\nT,x", "hidden"),
        ("Title\nWITHDRAWN: Reed beds", "hidden"),
        ("Title\nRETRACTED ARTICLE: Reed beds", "retracted"),
        ("Title\nRetracted claws in cats", "public"),
        ("PMID- 1\nTI  - T\nPT  - Journal Article\nPT  - Retracted Publication", "retracted"),
        ("PMID- 1\nTI  - T\nPT  - Retraction of Publication", "public"),
        ('{"title": "T", "authorships": [], "is_retracted": true}', "retracted"),
        ('{"title": "T", "author": [], "updated-by": [{"type": "retraction"}]}', "retracted"),
        ('{"title": "T", "author": [], "status": "hidden"}', "hidden"),
        ("<arXiv><title>T</title><comments>This paper is withdrawn</comments></arXiv>", "hidden"),
    ],
)
def test_statuses(read, content, status):
    assert [record.status for record in read(content)] == [status]


@pytest.mark.parametrize(
    ("column", "cell", "field", "value"),
    [
        ("Date", "19/04/2021", "date", "2021-04-19"),
        ("Date", "01/02/2024", "date", "01/02/2024"),
        ("Date", "44305", "date", "2021-04-19"),
        ("Volume", "12.0", "volume", "12"),
        ("Keywords", "mud, sand", "keywords", ["mud", "sand"]),
        ("References", "r3; 10.1234/y", "references", ["r3", "10.1234/y"]),
        ("Publication Title", "Coastal Notes", "venue", "Coastal Notes"),
    ],
)
def test_cells_under_a_heading_in_a_workbook(read, column, cell, field, value):
    [record] = read(workbook([["Our papers"], [], [column, "Title"], [cell, "T"]]))
    assert (record.as_json()[field], record.title, record.line) == (value, "T", 4)


@pytest.mark.parametrize(
    ("row", "reason"), [("Mud, sand,2021", "3 cells under 2"), ('"Mud" flats,2021', "quotes")]
)
def test_a_misaligned_row_is_rejected(read, row, reason):
    bad, good = read(f"Title,Year\n{row}\nReeds,2018\n")
    assert (bad.line, good.year) == (2, 2018)
    assert reason in bad.reason


def test_scopus_rows_of_a_wider_export_are_realigned(read):
    [record] = read(
        "Authors,Author(s) ID,Title,Authors with affiliations,References,EID\n"
        'Orlund P.,77;,T,"Orlund, P., Dune Lab",funding,"Vash, DOI 10.1234/y",2-s2.0-1'
    )
    assert (record.id, record.references) == ("2-s2.0-1", ["10.1234/y"])
    assert (record.authors[0].id, record.authors[0].affiliation) == ("77", "Dune Lab")


def test_bibtex_macros_latex_and_crossref(read):
    _, paper = read(
        r"""@string{dune = "Dune"}
        @inproceedings{k, title = dune # { $\Sigma$$\Delta$ at 5\%}, crossref = {p},
          % author = {Nobody},
          author = {S{\o}ren M\"uller and others}}
        @proceedings{p, title = {Coasts}, year = 2017}"""
    )
    assert (paper.title, paper.venue, paper.year) == ("Dune ΣΔ at 5%", "Coasts", 2017)
    assert [author.name for author in paper.authors] == ["Søren Müller"]


def test_a_persian_year_becomes_gregorian(read):
    assert read("@article{k, title = {تالاب}, year = {1383}}")[0].year == 2004


def test_openalex_abstracts_ids_and_references():
    record = openalex.item_of(
        {
            "id": "https://openalex.org/W1",
            "title": "T",
            "abstract_inverted_index": {"mud": [0, 2], "on": [1]},
            "referenced_works": ["https://openalex.org/W2"],
            "authorships": [
                {"author": {"id": "https://openalex.org/A3", "display_name": "B Tesk"}}
            ],
        }
    )
    assert (record.id, record.abstract, record.references[0]["id"]) == ("W1", "mud on mud", "W2")
    assert record.authors[0].id == "A3"


def test_a_reply_gives_its_deletions_and_token():
    gone = '<record><header status="deleted"><identifier>oai:x:1</identifier></header></record>'
    reply = oai.read_reply((OAI % f"{gone}<resumptionToken> a&amp;b </resumptionToken>").encode())
    assert (reply.items, reply.token) == ([Deletion("oai:x:1", 1)], "a&b")


def test_a_servers_error_is_returned_to_a_harvest_and_raised_for_a_file(read):
    content = b'<OAI-PMH><error code="badArgument">No such set</error></OAI-PMH>'
    assert oai.read_reply(content)[3:] == ("badArgument", "No such set")
    with pytest.raises(UnreadableFile, match="badArgument: No such set"):
        read(content)


def test_a_table_that_quotes_bibtex_is_still_a_table(read):
    [record] = read('Title,Citation\nReed beds,"See\n@article{k, title = {Other}}"')
    assert record.title == "Reed beds"


@pytest.mark.parametrize("title", ["55 ℃ № ㎡ ✅", "ÅÄÖ ÉÈ", "ΣΔ→≥±×"])
def test_utf8_is_never_taken_for_another_encoding(read, title):
    assert read(f"Title\n{title}\n")[0].title == title

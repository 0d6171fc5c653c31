"""Faults that have been reported against other importers."""

import pytest

from scholars.formats.oai import read_reply
from scholars.records.name_keys import name_key
from tests.scholars.formats.samples import OAI, ORCID


def names(people):
    return [(person.family, person.given) for person in people]


def test_characters_that_xml_forbids_do_not_stop_a_page(read):
    records = (
        "<record><dc><title>Tidal\x1a flats</title><description>Mud &#xFFFE;and sand</description>"
        "</dc></record><record><dc><title>Reed BAD</title></dc></record>"
    )
    page = (
        (OAI % f"{records}<resumptionToken>t</resumptionToken>").encode().replace(b"BAD", b"\xff")
    )
    reply = read_reply(page)
    first, _ = reply.items
    assert (first.title, first.abstract, reply.token) == ("Tidal flats", "Mud and sand", "t")
    assert read(page) == reply.items


def test_the_deposit_date_is_not_the_year(read):
    deposited = "<date>2021-02-03T09:00:00Z</date>" * 2
    assert read(f"<dc><title>T</title>{deposited}<date>1998</date></dc>")[0].year == 1998


def test_an_authority_may_hold_double_colons(read):
    [record] = read(
        "id,dc.title[en],dc.contributor.author,dc.subject\n"
        f'1,Birds,"Orlund, Pia::will be referenced::ORCID::{ORCID}::600||'
        'Tesk, Bo::3f2a9c1e-0000-4000-8000-000000000001::-1",Nature::Birds::Waders'
    )
    assert [(a.name, a.orcid) for a in record.authors] == [("Pia Orlund", ORCID), ("Bo Tesk", "")]
    assert record.keywords == ["Nature::Birds::Waders"]


def test_two_columns_may_feed_one_field(read):
    [record] = read(
        "id,dc.title,dc.contributor.author,dc.contributor.author[],dc.contributor.advisor\n"
        '1,Peat cores,"Orlund, Pia","Tesk, Bo","Vash, Ilo"'
    )
    assert names(record.authors) == [("Orlund", "Pia"), ("Tesk", "Bo")]
    assert names(record.advisors) == [("Vash", "Ilo")]


def test_a_byte_order_mark_does_not_hide_the_first_tag(read):
    assert [r.title for r in read("\ufeffTY  - JOUR\nTI  - Dune grass\nER  -")] == ["Dune grass"]


def test_text_between_ris_records_is_in_neither(read):
    records = read(
        "Item 1 of 2\nTY  - JOUR\nTI  - Dune grass\nER  -\nSee the vendor's site\n"
        "C1  - saved search\n2.\nTY  - JOUR\nTI  - Reed beds\nER  -"
    )
    expected = [{"type": "article", "title": title} for title in ("Dune grass", "Reed beds")]
    assert [record.as_json() for record in records] == expected


def test_empty_and_older_ris_tags(read):
    [record] = read(
        "TY  - JOUR\nT1  - Dune grass\nSP  -\nA1  - Orlund, Pia\nY1  - 2017//\n"
        "N2  - First line\nsecond line.\nER  -"
    )
    assert (record.title, len(record.authors), record.year) == ("Dune grass", 1, 2017)
    assert record.abstract == "First line second line."


def test_endnote_text_is_known_by_its_content(read):
    assert read("%0 Journal Article\n%T Dune grass\n%A Orlund, Pia")[0].title == "Dune grass"


def test_unknown_macros_do_not_abort_bibtex(read):
    [record] = read('@article{k, title = "Dune " # {grass}, month = Sep, journal = x, year = 2017}')
    assert (record.title, record.year) == ("Dune grass", 2017)


def test_a_line_may_wrap_inside_a_name(read):
    [record] = read(
        "@article{ WOS:1,\nAuthor = {Orlund, Pia and Tesk,\n   Bo and\n   Vash, Ilo},\nTitle = {R}}"
    )
    assert names(record.authors) == [("Orlund", "Pia"), ("Tesk", "Bo"), ("Vash", "Ilo")]


@pytest.mark.parametrize("comma", [", ", " "])
@pytest.mark.parametrize("separator", [", ", "; "])
def test_scopus_bylines_of_every_age(read, comma, separator):
    byline = f"Orlund{comma}P.A.{separator}Tesk{comma}B."
    [record] = read(f'Authors,Title,Year,EID\n"{byline}",One,2015,2-s2.0-1')
    assert names(record.authors) == [("Orlund", "P.A."), ("Tesk", "B.")]


def test_wos_rows_have_no_quoting_and_may_end_in_a_tab(read):
    records = read('PT\tAU\tTI\tPY\nJ\tOrlund, P\t"Living dunes\t2017\t\nJ\tVash, I\tReeds\t2018')
    assert [(r.title, r.year) for r in records] == [('"Living dunes', 2017), ("Reeds", 2018)]


def test_pubmed_inline_markup_and_section_labels(read):
    [record] = read(
        "<PubmedArticle><MedlineCitation><Article><ArticleTitle>Uptake of <sup>15</sup>N by "
        '<i>Carex ficta</i> roots.</ArticleTitle><Abstract><AbstractText Label="AIM">To measure.'
        '</AbstractText><AbstractText Label="RESULT">It rose.</AbstractText></Abstract>'
        "</Article></MedlineCitation></PubmedArticle>"
    )
    assert record.title == "Uptake of 15N by Carex ficta roots"
    assert record.abstract == "AIM: To measure. RESULT: It rose."


def test_an_indented_medline_line_is_never_a_tag(read):
    [record] = read(
        "PMID- 1\nTI  - Plants lacking\n      ABC1-related proteins.\n"
        "FAU - Orlund, Pia\nAU  - Orlund P"
    )
    assert (record.title, len(record.authors)) == ("Plants lacking ABC1-related proteins", 1)


def test_suffixes_particles_and_organisations(read):
    [simple] = read("<dc><title>T</title><creator>Tesk, Bo R., Jr.</creator></dc>")
    [record] = read(
        "@book{k, title = {T}, "
        "author = {Tesk, Jr., Bo R. and Pia van der Orlund and {Dune and Reed Trust}}}"
    )
    expected = [("Tesk", "Bo R."), ("van der Orlund", "Pia"), ("Dune and Reed Trust", "")]
    assert (names(simple.authors), names(record.authors)) == (expected[:1], expected)
    assert [author.organisation for author in record.authors] == [False, False, True]


def test_chinese_names_are_split_after_the_family_and_shown_whole(read):
    [record] = read("@book{k, title = {T}, author = {林岫嵐 and 歐陽澔汀 and 林, 岫嵐}}")
    assert [author.family for author in record.authors] == ["林", "歐陽", "林"]
    assert [author.name for author in record.authors] == ["林岫嵐", "歐陽澔汀", "林岫嵐"]


def test_persian_spellings_match_and_the_half_space_stays(read):
    title = "تالاب\u200cهای شور"
    [record] = read(f"TY  - JOUR\nAU  - كياني, نيكا\nAU  - کیانی, نیکا\nTI  - {title}\nER  -")
    arabic, persian = (author.name for author in record.authors)
    assert arabic != persian
    assert (name_key(arabic), record.title) == (name_key(persian), title)

import csv
import io
import json

import pytest

ORLUND, TESK = {"given": "P.A.", "family": "Orlund"}, {"given": "B.", "family": "van Tesk"}
MUD = {
    "authors": [ORLUND, TESK],
    "title": "Mud, sand, and reeds in winter",
    "year": 1999,
    "venue": "Coast. Notes",
    "volume": "4",
    "pages": "17-20",
}
YEAR_INSIDE = (
    "Orlund, P.A., van Tesk, B., Mud, sand, and reeds in winter (1999) Coast. Notes, 4 (2), "
    "pp. 17-20"
)
YEAR_LAST = "Mud, sand, and reeds in winter, Coast. Notes, 4, 2, pp. 17-20, (1999)"


def scopus_csv(references):
    file = io.StringIO()
    csv.writer(file).writerows([["Title", "References", "EID"], ["T", references, "2-s2.0-1"]])
    return file.getvalue()


def scopus_ris(references):
    lines = references.replace("; ", "; \n")
    return f"TY  - JOUR\nTI  - T\nN1  - References: {lines}\nDB  - Scopus\nER  - \n"


def scopus_bibtex(references):
    return f"@article{{a,\ntitle={{T}},\nreferences={{{references}}},\nsource={{Scopus}},\n}}"


def titles(record):
    return [one.get("title") if isinstance(one, dict) else one for one in record.references]


@pytest.mark.parametrize("export", [scopus_csv, scopus_ris, scopus_bibtex])
@pytest.mark.parametrize(
    ("written", "authors"),
    [
        (YEAR_INSIDE, [ORLUND, TESK]),
        (f"Orlund P.A., van Tesk B., Et al., {YEAR_LAST}", [ORLUND, TESK]),
        (f"Orlund P.A.; van Tesk B., {YEAR_LAST}", [ORLUND, TESK]),
        (f"Orlund, P.A.; van Tesk, B., {YEAR_LAST}", [ORLUND, TESK]),
        (f"Orlund, Pia A., {YEAR_LAST}", [{"given": "Pia A.", "family": "Orlund"}]),
    ],
)
def test_every_style_of_scopus_is_read(read, export, written, authors):
    [record] = read(export(f"{written}; {written}"))
    assert record.references == [MUD | {"authors": authors}] * 2


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("Tesk, B., (1999) Dune Ecology, , Reed Press", ["Dune Ecology"]),
        ("Tesk, B., Dune ecology (1999), Reed Press", ["Dune ecology"]),
        ("Tesk, Orlund, Mud in winter (1999) Notes, 4", ["Mud in winter"]),
        ("Tesk, B., Dune Study Group, Mud in winter (1999) Notes, 4", ["Mud in winter"]),
        ("Tesk, B., Mud; a winter survey (1999) Notes, 4 (1999), p. 3", ["Mud; a winter survey"]),
        ("Tesk B., Mud near Sandby, Norway, Notes, 4, (1999)", ["Mud near Sandby, Norway"]),
        ("Tesk B., Winter mud, Journal of Dunes, Reeds and Sand, 4, (1999)", ["Winter mud"]),
        ("Tesk B., The Ecology of Northern Dunes, (1999)", ["The Ecology of Northern Dunes"]),
        ("Tesk, B., (1999) Dune Ecology, 2nd Edn., , Reed Press", ["Dune Ecology"]),
        ("Tesk,\xa0B., Bjo\u0308rk, I., Winter mud (1999) Notes, 4", ["Winter mud"]),
        # A journal is no title.
        ("Tesk, B., (1999) Notes on the Northern Coast, 4, p. 17", [None]),
        ("Tesk, B., (1999) Coastal Notes, , in press", [None]),
        ("Tesk B., Notes on the Northern Coast, 4, (1999)", [None]),
        ("Tesk B., Coast. Notes, Ser. B, 4, (1999)", [None]),
        ("Tesk B., Proceedings of the Meeting on Dunes, (1999)", [None]),
        # Nor is a title guessed at where its ends are unclear.
        ("Tesk B., Winter mud, Dunes, Reeds and Sand, 4, (1999)", [None]),
        ("Tesk, B., Bo Vash (1998) Winter mud (1999) Notes, 4", [None]),
        ("Tesk B., Mud; A winter survey, Notes, 4, pp. 1-2, (1999)", [None]),
        ("Tesk, B., Winter mud (1999) Notes, , Vash, I.; Ek, A., Eds.; Reed Press", ["Winter mud"]),
        ("Available at: https://example.org/mud; 10.1234/a", ["10.1234/a"]),
    ],
)
def test_a_scopus_reference_has_its_own_title_or_none(read, written, found):
    [record] = read(scopus_csv(written))
    assert titles(record) == found


def test_a_scopus_reference_keeps_its_doi(read):
    [record] = read(scopus_csv(f"{YEAR_INSIDE}. , DOI 10.1234/(a)1<2>3.0.CO;2-9"))
    assert record.references == [MUD | {"doi": "10.1234/(a)1<2>3.0.CO;2-9"}]


CITED = [
    "ORLUND PA, 1999, COAST NOTES, V4, P17, DOI [10.1234/a, DOI 10.1234/A]",
    "Tesk, B., 2001, DUNE ECOLOGY",
    "[Anonymous], 2002, REEDS",
]


@pytest.mark.parametrize(
    "export",
    [
        "FN x\nPT J\nTI T\nCR " + "\n   ".join(CITED) + "\nER\n",
        "PT\tTI\tCR\nJ\tT\t" + "; ".join(CITED),
        "@article{a,\nTitle = {{T}},\nCited-References = {{"
        + ".\n   ".join(CITED).replace("[", "{[}")
        + ".}},\n}",
    ],
)
def test_web_of_science_gives_all_but_titles(read, export):
    [record] = read(export)
    numbers = {"volume": "4", "pages": "17", "doi": "10.1234/a"}
    assert record.references == [
        {"authors": [ORLUND | {"given": "PA"}], "year": 1999, "venue": "COAST NOTES", **numbers},
        {"authors": [{"given": "B.", "family": "Tesk"}], "year": 2001, "venue": "DUNE ECOLOGY"},
    ]


def crossref(*references):
    return json.dumps({"DOI": "10.1234/t", "title": ["T"], "reference": references})


def test_crossref_references_in_fields(read):
    article = {"article-title": "<i>Winter</i> mud.", "journal-title": "Notes", "author": "B Tesk"}
    book = {"volume-title": "Dune Ecology", "author": "Tesk B.", "year": "2001a"}
    [record] = read(crossref(article, book, book | {"first-page": 7}, {"DOI": "10.1234/a"}, {}, 5))
    assert titles(record) == ["Winter mud", "Dune Ecology", None, "10.1234/a"]
    assert record.references[1]["year"] == 2001


@pytest.mark.parametrize(
    "written",
    [
        "Orlund PA, van Tesk B (1999) Mud in winter. Coast Notes 4:17-20",
        "Orlund, P. A., & van Tesk, B. (1999). Mud in winter. Coast Notes, 4(2), 17-20.",
        "Orlund, P. A., and B. van Tesk, 1999: Mud in winter. Coast Notes, 4, 17-20.",
        "3. Orlund PA, van Tesk B, et al. Mud in winter. Coast Notes. 1999 Jan;4(2):17-20.",
        "P. Orlund and B. van Tesk, “Mud in winter,” Coast Notes, vol. 4, no. 2, pp. 17-20, 1999.",
        "ORLUND, Pia; VAN TESK, B. Mud in winter. Coast Notes, v. 4, n. 2, p. 17-20, 1999.",
    ],
)
def test_a_reference_as_its_author_wrote_it(read, written):
    [cited] = read(crossref({"unstructured": written}))[0].references
    assert [author["family"].lower() for author in cited.pop("authors")] == ["orlund", "van tesk"]
    place = {"year": 1999, "venue": "Coast Notes", "volume": "4", "pages": "17-20"}
    assert cited == {"title": "Mud in winter", **place}


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Tesk B (1999) Is mud alive? A short review. Notes 4:17", "Is mud alive? A short review"),
        (
            "Tesk B (1999) Mud vs. Sand in the U.S. Midwest. Notes 4",
            "Mud vs. Sand in the U.S. Midwest",
        ),
        ("Tesk B (1999) J. Am. Coast. Soc. 4, 17", None),
        ("Tesk B (1999) North Coast Res. Lett. 4, 17", None),
        ("Reed Trust. Prices of mud. (1999). Available at the office. Notes 4", None),
        ("See the “winter mud,” Notes 4", None),
    ],
)
def test_a_written_reference_has_its_own_title_or_none(read, written, title):
    [record] = read(crossref({"unstructured": written, "DOI": "10.1234/a"}))
    [cited] = record.references
    assert (None if cited == "10.1234/a" else cited.get("title")) == title


def test_pubmed_references_have_their_ids(read):
    [record] = read(
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>"
        "<ArticleTitle>T</ArticleTitle></Article></MedlineCitation><PubmedData><ReferenceList>"
        "<Reference><Citation>Coast Notes. 1999 Jan;4(2):17-20</Citation><ArticleIdList>"
        '<ArticleId IdType="pubmed">5</ArticleId><ArticleId IdType="doi">10.1234/a</ArticleId>'
        "</ArticleIdList></Reference><ReferenceList><Reference><Citation>Tesk B. Mud in <i>winter"
        "</i>. Notes. 2001;5:1.</Citation></Reference></ReferenceList></ReferenceList>"
        "</PubmedData></PubmedArticle></PubmedArticleSet>"
    )
    ids = {"id": "5", "identifiers": ["pmid:5"], "doi": "10.1234/a"}
    place = {"year": 1999, "venue": "Coast Notes", "volume": "4", "pages": "17-20"}
    assert record.references[0] == ids | place
    assert titles(record) == [None, "Mud in winter"]


@pytest.mark.parametrize(
    ("open_access", "link"),
    [
        ("https://example.org/free.pdf", "https://example.org/free.pdf"),
        ("javascript:x", "https://example.org/paid"),
        (None, "https://example.org/paid"),
    ],
)
def test_openalex_gives_its_ids_and_the_open_access_link(read, open_access, link):
    work = {
        "id": "https://openalex.org/W1",
        "title": "T",
        "referenced_works": ["https://openalex.org/W2"],
        "primary_location": {"landing_page_url": "https://example.org/paid"},
        "open_access": {"oa_url": open_access},
    }
    [record] = read(json.dumps(work))
    assert (record.identifiers, record.url) == (["openalex:W1"], link)
    assert record.references == [{"id": "W2", "identifiers": ["openalex:W2"]}]

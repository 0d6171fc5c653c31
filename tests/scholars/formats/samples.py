"""One invented paper written in every format, for the tests and the parsers' benchmark."""

import csv
import io
from string import Template
from typing import NamedTuple

import openpyxl

ORCID = "0000-0002-1825-0097"
ABSTRACT = " ".join(
    ["Waders feed on the tidal flats while the reed beds shelter their young."] * 12
)
OAI = (
    '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>%s</ListRecords></OAI-PMH>'
)
HARVESTED = "<record><header><identifier>$id</identifier></header><metadata>%s</metadata></record>"


class Sample(NamedTuple):
    document: str
    record: str
    author: str
    between_authors: str = ""
    between_records: str = "\n"
    extras: str = ""  # which of orcid, affiliation, references and advisors it carries


def dim(element, qualifier, text):
    return f'<field mdschema="dc" element="{element}" qualifier="{qualifier}">{text}</field>'


def xoai(path, text):
    names = [*path.split("."), "none"]
    opening = "".join(f'<element name="{name}">' for name in names)
    return f'{opening}<field name="value">{text}</field>' + "</element>" * len(names)


def marc(tag, **subfields):
    inner = "".join(
        f'<subfield code="{code}">{text}</subfield>' for code, text in subfields.items()
    )
    return f'<datafield tag="{tag}" ind1=" " ind2=" ">{inner}</datafield>'


SAMPLES = {
    "oai_dc": Sample(
        OAI,
        HARVESTED % "<dc><title>$title</title>$authors<description>$abstract</description>"
        "<date>2021</date><identifier>https://doi.org/$doi</identifier></dc>",
        "<creator>$family, $given</creator>",
    ),
    "dim": Sample(
        OAI,
        HARVESTED % f"<dim>{dim('title', '', '$title')}$authors{dim('date', 'issued', '2021')}"
        f"{dim('description', 'abstract', '$abstract')}{dim('identifier', 'doi', '$doi')}"
        f"{dim('contributor', 'advisor', 'Vash, Ilo')}{dim('contributor', 'editor', 'Ed')}</dim>",
        dim("contributor", "author", "$family, $given"),
        extras="advisors",
    ),
    "xoai": Sample(
        OAI,
        HARVESTED
        % f"<metadata>{xoai('dc.title', '$title')}$authors{xoai('dc.date.issued', '2021')}"
        f"{xoai('dc.description.abstract', '$abstract')}{xoai('dc.identifier.doi', '$doi')}"
        "</metadata>",
        xoai("dc.contributor.author", "$family, $given|||$orcid"),
        extras="orcid",
    ),
    "mods": Sample(
        OAI,
        HARVESTED % "<mets><mods><titleInfo><title>$title</title></titleInfo>$authors<name><role>"
        "<roleTerm>advisor</roleTerm></role><namePart>Vash, Ilo</namePart></name>"
        "<abstract>$abstract</abstract><originInfo><dateIssued>2021</dateIssued></originInfo>"
        '<identifier type="doi">$doi</identifier></mods></mets>',
        "<name><namePart>$family, $given</namePart><affiliation>Dune Lab</affiliation></name>",
        extras="advisors affiliation",
    ),
    "datacite": Sample(
        OAI,
        HARVESTED % "<resource><identifier>$doi</identifier><creators>$authors</creators><titles>"
        "<title>$title</title></titles><publicationYear>2021</publicationYear><descriptions>"
        '<description descriptionType="Abstract">$abstract</description></descriptions>'
        '<relatedIdentifiers><relatedIdentifier relationType="References">10.1234/cited'
        "</relatedIdentifier></relatedIdentifiers></resource>",
        "<creator><creatorName>$family, $given</creatorName>"
        '<nameIdentifier nameIdentifierScheme="ORCID">$orcid</nameIdentifier></creator>',
        extras="orcid references",
    ),
    "arxiv_atom": Sample(
        "<feed><title>Query</title>%s</feed>",
        "<entry><id>http://arxiv.org/abs/${id}v2</id><title>$title</title>$authors<doi>$doi</doi>"
        "<summary>$abstract</summary><published>2021-04-09T10:00:00Z</published></entry>",
        "<author><name>$given $family</name><affiliation>Dune Lab</affiliation></author>",
        extras="affiliation",
    ),
    "eprints": Sample(
        "<eprints>%s</eprints>",
        "<eprint><eprintid>$id</eprintid><eprint_status>archive</eprint_status><title>$title"
        "</title><creators>$authors</creators><abstract>$abstract</abstract><date>2021</date>"
        "<id_number>doi:$doi</id_number></eprint>",
        "<item><name><family>$family</family><given>$given</given></name>"
        "<id>staff@example.org</id><orcid>$orcid</orcid></item>",
        extras="orcid",
    ),
    "marcxml": Sample(
        "<collection>%s</collection>",
        f'<record><controlfield tag="001">$id</controlfield>{marc("245", a="$title /")}$authors'
        f"{marc('520', a='$abstract')}{marc('260', c='[2021]')}{marc('024', a='$doi')}"
        f"{marc('700', a='Vash, Ilo,', e='thesis advisor.')}"
        f"{marc('700', a='Ed, A.', e='editor.')}</record>",
        marc("700", a="$family, $given.", u="Dune Lab"),
        extras="advisors affiliation",
    ),
    "pubmed": Sample(
        "<PubmedArticleSet>%s</PubmedArticleSet>",
        "<PubmedArticle><MedlineCitation><PMID>$id</PMID><Article><Journal><JournalIssue><PubDate>"
        "<Year>2021</Year></PubDate></JournalIssue></Journal><ArticleTitle>$title.</ArticleTitle>"
        '<ELocationID EIdType="doi">$doi</ELocationID><Abstract><AbstractText>$abstract'
        "</AbstractText></Abstract><AuthorList>$authors</AuthorList></Article></MedlineCitation>"
        '<PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1234/cited'
        "</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>",
        "<Author><LastName>$family</LastName><ForeName>$given</ForeName>"
        '<Identifier Source="ORCID">$orcid</Identifier></Author>',
        extras="orcid references",
    ),
    "jsonl": Sample(
        "%s\n",
        '{"id": "$id", "title": "$title", "abstract": "$abstract", "year": 2021, "doi": "$doi", '
        '"authors": [$authors]}',
        '{"given": "$given", "family": "$family"}',
        ", ",
    ),
    "crossref": Sample(
        "[%s]",
        '{"id": "$id", "title": ["$title"], "abstract": "<jats:p>$abstract</jats:p>", "DOI": '
        '"$doi", "issued": {"date-parts": [[2021, 4]]}, "author": [$authors], '
        '"reference": [{"DOI": "10.1234/cited"}, {"key": "r2"}]}',
        '{"given": "$given", "family": "$family", "ORCID": "https://orcid.org/$orcid"}',
        ", ",
        ",\n",
        "orcid references",
    ),
    "openalex": Sample(
        "%s\n",
        '{"id": "https://openalex.org/$id", "title": "$title", "abstract": "$abstract", "doi": '
        '"https://doi.org/$doi", "publication_year": 2021, "authorships": [$authors]}',
        '{"author": {"display_name": "$given $family"}, "raw_affiliation_strings": ["Dune Lab"]}',
        ", ",
        extras="affiliation",
    ),
    "arxiv_json": Sample(
        "%s\n",
        '{"id": "$id", "title": "$title", "abstract": "$abstract", "doi": "$doi", "versions": '
        '[{"created": "Fri, 9 Apr 2021 19:18:42 GMT"}], "authors_parsed": [$authors]}',
        '["$family", "$given", ""]',
        ", ",
    ),
    "bibtex": Sample(
        "%s\n",
        "@article{$id,\n title = {{$title}},\n author = {$authors},\n abstract = {$abstract},\n"
        " year = 2021,\n doi = {$doi}\n}",
        "$family, $given",
        " and ",
    ),
    "ris": Sample(
        "%s\n",
        "TY  - JOUR\nID  - $id\nTI  - $title\n${authors}AB  - $abstract\nPY  - 2021\n"
        "DO  - $doi\nER  - ",
        "AU  - $family, $given\n",
    ),
    "endnote": Sample(
        "%s\n",
        "%0 Journal Article\n%M $id\n%T $title\n$authors%X $abstract\n%D 2021\n%R $doi\n",
        "%A $family, $given\n",
    ),
    "medline": Sample(
        "%s\n",
        "PMID- $id\nDP  - 2021 Apr\nTI  - $title.\nLID - $doi [doi]\nAB  - $abstract\n$authors",
        "FAU - $family, $given\nAUID- ORCID: $orcid\nAD  - Dune Lab\n",
        extras="orcid affiliation",
    ),
    "wos": Sample(
        "FN Clarivate\nVR 1.0\n%s\nEF\n",
        "PT J\nAF $authors\nTI $title\nAB $abstract\nC1 [Orlund, Pia] Dune Lab.\n"
        "OI Orlund, P./$orcid\nCR Vash I, 2001, NOTES, DOI 10.1234/cited\n   Ed A, 1999, NOTES\n"
        "PY 2021\nDI $doi\nUT $id\nER\n",
        "$family, $given",
        "\n   ",
        extras="orcid affiliation references",
    ),
    "wos_tab": Sample(
        "PT\tAF\tTI\tAB\tPY\tDI\tUT\n%s\n",
        "J\t$authors\t$title\t$abstract\t2021\t$doi\t$id\t",
        "$family, $given",
        "; ",
    ),
    "dspace_csv": Sample(
        "id,dc.title[en],dc.contributor.author,dc.description.abstract,dc.date.issued,"
        "dc.identifier.doi,dc.contributor.advisor\n%s\n",
        '$id,$title,"$authors",$abstract,2021,$doi,"Vash, Ilo"',
        "$family, $given",
        "||",
        extras="advisors",
    ),
    "csv": Sample(
        "ID,Title,Author(s),Abstract,Publication Year,DOI,References\n%s\n",
        '$id,$title,"$authors",$abstract,2021,$doi,10.1234/cited',
        "$given $family",
        "; ",
        extras="references",
    ),
}
FORMATS = [*SAMPLES, "xlsx"]


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def written(name, bylines=((("Pia", "Orlund"), ("Bo", "Tesk")),)):
    """A file in this format, with one paper for each byline."""
    if name == "xlsx":
        return workbook(csv.reader(written("csv", bylines).decode().splitlines()))
    sample = SAMPLES[name]
    records = (
        Template(sample.record).substitute(
            id=number,
            title=f"Marais salé {number}",
            abstract=ABSTRACT,
            doi=f"10.1234/{number}",
            orcid=ORCID,
            authors=sample.between_authors.join(
                Template(sample.author).substitute(given=given, family=family, orcid=ORCID)
                for given, family in byline
            ),
        )
        for number, byline in enumerate(bylines, 1)
    )
    return (sample.document % sample.between_records.join(records)).encode()

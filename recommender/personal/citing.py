"""Write papers for a reference manager."""

import re
from typing import Any

from keywords.text.normalising import normalise
from scholars.models import Paper
from scholars.records.name_keys import name_parts

# Characters that LaTeX would read as commands. Braces are spelled out, so they always balance.
LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
VERBATIM = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})
# A word in the paper's type, its BibTeX type, BibTeX's field for the venue, and its RIS type.
TYPES = [
    ("thesis|dissertation", "phdthesis", "school", "THES"),
    ("conference|proceedings", "inproceedings", "booktitle", "CPAPER"),
    ("chapter|section|incollection", "incollection", "booktitle", "CHAP"),
    ("book", "book", "publisher", "BOOK"),
    ("report", "techreport", "institution", "RPRT"),
    ("", "article", "journal", "JOUR"),
]


def kind_of(paper: Paper) -> tuple[str, ...]:
    return next(kind[1:] for kind in TYPES if re.search(kind[0], paper.type, re.I))


def bibtex_name(person: dict[str, Any]) -> str:
    parts = [part.translate(LATEX) for part in name_parts(person)]
    whole = person.get("organisation")
    return ", ".join(f"{{{p}}}" if whole or re.search(r",|\band\b", p, re.I) else p for p in parts)


def as_bibtex(paper: Paper) -> str:
    kind, venue_field, _ = kind_of(paper)
    texts = {
        "title": paper.title,
        venue_field: paper.venue,
        "year": str(paper.year or ""),
        "volume": paper.volume,
        "number": paper.issue,
        "pages": paper.pages,
        "abstract": paper.abstract,
        "keywords": "; ".join(paper.keywords),
    }
    fields = {
        "author": " and ".join(filter(None, map(bibtex_name, paper.authors))),
        **{name: text.translate(LATEX) for name, text in texts.items()},
        "doi": paper.doi.translate(VERBATIM),
        "url": paper.link.translate(VERBATIM),
    }
    first = normalise(paper.authors[0].get("family", "")) if paper.authors else ""
    key = f"{re.sub('[^a-z]', '', first) or 'paper'}{paper.year or ''}-{paper.pk}"
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@{kind}{{{key},\n{''.join(lines)}}}\n\n"


def page_range(paper: Paper) -> tuple[str, str]:
    first, _, last = paper.pages.replace("–", "-").partition("-")
    return first.strip(), last.strip("- ")


def as_ris(paper: Paper) -> str:
    first_page, last_page = page_range(paper)
    tags = [
        ("TY", kind_of(paper)[2]),
        ("TI", paper.title),
        *(("AU", ", ".join(name_parts(author))) for author in paper.authors),
        ("PY", paper.year),
        ("T2", paper.venue),
        ("VL", paper.volume),
        ("IS", paper.issue),
        ("SP", first_page),
        ("EP", last_page),
        ("AB", paper.abstract),
        *(("KW", keyword) for keyword in paper.keywords),
        ("DO", paper.doi),
        ("UR", paper.link),
    ]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in tags if value) + "ER  - \r\n\r\n"

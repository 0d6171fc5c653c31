"""Write papers for a reference manager."""

import re
from typing import Any, NamedTuple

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


class Kind(NamedTuple):
    bibtex_type: str
    venue_field: str  # in BibTeX
    ris_type: str


# By a word in the paper's type. The first that matches counts.
KINDS = {
    "thesis|dissertation": Kind("phdthesis", "school", "THES"),
    "conference|proceedings": Kind("inproceedings", "booktitle", "CPAPER"),
    "chapter|section|incollection": Kind("incollection", "booktitle", "CHAP"),
    "book": Kind("book", "publisher", "BOOK"),
    "report": Kind("techreport", "institution", "RPRT"),
}
ARTICLE = Kind("article", "journal", "JOUR")
NAME_SEPARATOR = re.compile(r",|\band\b", re.I)


def kind_of(paper: Paper) -> Kind:
    for words, kind in KINDS.items():
        if re.search(words, paper.type, re.I):
            return kind
    return ARTICLE


def bibtex_name(person: dict[str, Any]) -> str:
    """Braces keep BibTeX from splitting an organisation, or a part with a comma or an "and"."""
    parts = []
    for part in name_parts(person):
        escaped = part.translate(LATEX)
        if person.get("organisation") or NAME_SEPARATOR.search(escaped):
            escaped = "{" + escaped + "}"
        parts.append(escaped)
    return ", ".join(parts)


def bibtex_key(paper: Paper) -> str:
    family = paper.authors[0].get("family", "") if paper.authors else ""
    letters = re.sub("[^a-z]", "", normalise(family))
    return f"{letters or 'paper'}{paper.year or ''}-{paper.pk}"


def as_bibtex(paper: Paper) -> str:
    kind = kind_of(paper)
    texts = {
        "title": paper.title,
        kind.venue_field: paper.venue,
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
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@{kind.bibtex_type}{{{bibtex_key(paper)},\n{''.join(lines)}}}\n\n"


def page_range(paper: Paper) -> tuple[str, str]:
    first, _, last = paper.pages.replace("–", "-").partition("-")
    return first.strip(), last.strip("- ")


def as_ris(paper: Paper) -> str:
    first_page, last_page = page_range(paper)
    tags = [
        ("TY", kind_of(paper).ris_type),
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

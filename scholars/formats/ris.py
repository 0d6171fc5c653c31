"""RIS."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

from scholars.formats.drafts import Draft, finish, gather, table
from scholars.formats.people import person
from scholars.formats.references import scopus
from scholars.formats.tagged import Syntax, Values, read_tagged
from scholars.records import Item, clean_orcid

SYNTAX = Syntax(
    re.compile(r"[ \t]*([A-Z][A-Z0-9])(?:\s{2,3}[-–—]| -(?=\s|$)|(?<=ER)\s*$)"),
    first="TY",
    last="ER",
    lists=frozenset({"KW", "AU", "A1", "UR", "AD"}),
)
FIELDS = table(
    id="ID AN",
    title="TI T1 CT BT",
    abstract="AB N2",
    authors="AU A1",
    keywords="KW",
    year="PY Y1",
    date="DA Y1 PY",
    venue="JF T2 JO JA J2",
    volume="VL",
    issue="IS",
    first_page="SP",
    last_page="EP",
    language="LA",
    doi="DO DI M3 L3",
    url="UR",
    citations="CR",
)
TYPES = {
    "JOUR": "article",
    "EJOUR": "article",
    "CHAP": "chapter",
    "CONF": "conference paper",
    "CPAPER": "conference paper",
    "THES": "thesis",
    "RPRT": "report",
    "DATA": "dataset",
    "GEN": "",
}
INDEX = re.compile(r"scopus|web of science|WOS:|pubmed|(?:ovid )?medline|embase", re.I)
ACADEMIC_BODY = re.compile(r"univer[sz]i|institu|fa[ck]ult|department|school|college", re.I)


def read(stream: IO[bytes]) -> Iterator[Item]:
    for line, values, _ in read_tagged(stream, SYNTAX):
        yield finish(draft_of(values), line)


def draft_of(values: Values) -> Draft:
    kind = values.get("TY", [""])[0]
    subtitle = []
    if has_subtitle_in_t2(values, kind):
        subtitle = values["T2"][:1]
        values = values | {"T2": values["T2"][1:]}
    draft = gather(FIELDS, values.get)
    draft["subtitle"] = subtitle
    draft["type"] = [TYPES.get(kind, kind.lower())]
    if any(INDEX.match(name) for tag in ("DB", "AN") for name in values.get(tag, ())):
        draft["indexed"] = [True]
    if kind == "THES":
        draft["advisors"] = values.get("A3", [])
    # Ovid stars major headings; other exporters put a whole list under one tag.
    draft["keywords"] = [word.lstrip("*") for kw in values.get("KW", ()) for word in kw.split(";")]
    notes = [note for note in values.get("N1", ()) if "References:" in note]
    draft["references"] = scopus.read(note.partition("References:")[2] for note in notes)
    orcids = ovid_orcids(values.get("AI", []))
    addresses = values.get("AD", [])
    # Addresses are not tied to authors, so only a single one is certain.
    shared = addresses if len(addresses) == 1 and ":" not in addresses[0] else None
    draft["authors"] = [
        person(name, orcid=orcids.get(name.rstrip(".")), affiliations=shared)
        for name in draft.get("authors", ())
    ]
    return draft


def has_subtitle_in_t2(values: Values, kind: str) -> bool:
    """Pure puts a subtitle in T2, straight after T1. Others put the journal or book there."""
    if ("T1", "T2") not in pairwise(values):
        return False
    text = values["T2"][0]
    if kind == "THES" and not ACADEMIC_BODY.search(text):
        return True
    venues = [name for tag in ("JF", "JO", "JA", "BT") for name in values.get(tag, ())]
    if text in venues or (kind == "JOUR" and not venues):
        return False
    # Pure also gives its date twice.
    return "PY" in values and values["PY"] == values.get("Y1")


def ovid_orcids(entries: list[str]) -> dict[str, str]:
    """From "Orlund, Pia; ORCID: http://orcid.org/…", at times with an address before the name."""
    names = (entry.partition(";")[0].rpartition("/")[2].strip(" .") for entry in entries)
    return dict(zip(names, map(clean_orcid, entries), strict=True))

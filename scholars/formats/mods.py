"""MODS, alone or inside METS."""

import re

from scholars.formats.drafts import Draft, gather, table
from scholars.formats.people import field_for_role, person
from scholars.formats.xml_paths import Element, Paths, text_of

FIELDS = table(
    id="recordInfo/recordIdentifier",
    abstract="abstract",
    keywords="subject/topic",
    subjects="classification",
    date="originInfo/dateIssued originInfo/dateCreated originInfo/copyrightDate"
    " relatedItem/part/date relatedItem/originInfo/dateIssued",
    type="genre typeOfResource",
    language="language/languageTerm language",
    doi="identifier[doi]",
    links="identifier[uri] location/url identifier",
)
HOST_FIELDS = table(
    venue="titleInfo/title",
    first_page="part/extent/start",
    last_page="part/extent/end",
    volume="part/detail[volume]",
    issue="part/detail[issue]",
)
KINDS = dict.fromkeys(
    ("identifier", "titleInfo", "relatedItem", "detail", "namePart", "nameIdentifier"), "type"
)
VISIBILITY_NOTE = re.compile(r"\bmetadata[ _-]?visibility\b", re.I)


def read(root: Element) -> Draft:
    paths = Paths(root, KINDS, leaves=("name",))
    draft = gather(FIELDS, paths.texts)
    notes = paths.elements("note") + paths.elements("recordInfo/recordInfoNote")
    draft["visibility"] = [word for word in map(visibility_in, notes) if word]
    if hosts := paths.elements("relatedItem[host]"):
        draft |= gather(HOST_FIELDS, Paths(hosts[0], KINDS).texts)
    headings = paths.elements("titleInfo[]") or paths.elements("titleInfo")
    if headings:
        title = Paths(headings[0])
        draft["title"] = [f"{title.text('nonSort')} {title.text('title')}"]
        draft["subtitle"] = title.texts("subTitle")
    for element in paths.elements("name"):
        name = Paths(element, KINDS)
        draft.setdefault(field_for_role(name.texts("role/roleTerm")), []).append(
            person(
                ", ".join(name.texts("namePart[]")) or name.text("displayForm"),
                given=" ".join(name.texts("namePart[given]")),
                family=name.text("namePart[family]"),
                orcid=name.text("nameIdentifier[orcid]"),
                affiliations=name.texts("affiliation"),
                organisation=element.get("type") in ("corporate", "conference"),
            )
        )
    return draft


def visibility_in(note: Element) -> str:
    """Pure notes who may see a record: FREE, CAMPUS, BACKEND or CONFIDENTIAL."""
    if any(VISIBILITY_NOTE.search(note.get(label, "")) for label in ("type", "displayLabel")):
        return text_of(note)
    label, *value = re.split("[=:]", text_of(note), maxsplit=1)
    return "".join(value).strip() if VISIBILITY_NOTE.fullmatch(label.strip()) else ""

"""MARC 21 in XML."""

import re

from scholars.formats.drafts import Draft, gather, table, without_full_stop
from scholars.formats.markup import plain
from scholars.formats.people import field_for_role, person
from scholars.formats.xml_paths import Element

Subfields = dict[str, list[str]]

FIELDS = table(
    id="001",
    title="245a",
    subtitle="245b",
    abstract="520a",
    keywords="653a",
    subjects="650a 651a",
    year="008year 264c 260c 773y 046k 502d 502a",
    date="269a 046k",
    venue="773t 773p 490a",
    volume="773v",
    issue="773n",
    pages="773c",
    type="980a 655a",
    language="041a 008language",
    links="024a 856u",
    citations="999a",
    status="980c",
)
PEOPLE = {"100", "700", "720"}
ORGANISATIONS = {"110", "111", "710"}
# Cataloguers' punctuation before the next subfield, and direction marks.
PUNCTUATION = " /:;=,\u200e\u200f"
STOP_AFTER_WORD = re.compile(r"(?<=\w\w)\.$")


def read(root: Element) -> Draft:
    values: Subfields = {}
    names: list[tuple[str, Subfields]] = []
    for field in root:
        tag = field.get("tag", "leader")
        if not len(field):
            values[tag] = [field.text or ""]
            continue
        subfields: Subfields = {}
        for subfield in field:
            if text := (subfield.text or "").strip().rstrip(PUNCTUATION):
                subfields.setdefault(subfield.get("code", ""), []).append(text)
        if tag in PEOPLE or tag in ORGANISATIONS:
            names.append((tag, subfields))
        for code, texts in subfields.items():
            values.setdefault(tag + code, []).extend(texts)
    fixed = values.get("008", [""])[0]
    values["008year"] = re.findall(r"[12]\d{3}", fixed[7:11])
    values["008language"] = re.findall(r"[a-z]{3}", fixed[35:38])
    draft = gather(FIELDS, values.get)
    for name in ("title", "subtitle", "subjects", "venue"):
        draft[name] = without_full_stop(draft.get(name, []))
    leader = values.get("leader", [""])[0]
    if leader[5:6] == "d":  # the record's status
        draft["status"] = ["deleted"]
    for tag, subfields in names:
        add_contributor(draft, tag, subfields)
    return draft


def add_contributor(draft: Draft, tag: str, subfields: Subfields) -> None:
    roles = subfields.get("e", []) + subfields.get("4", [])
    # With $t the entry names a related work; an organisation added with no role is a sponsor.
    if "t" in subfields or (tag == "710" and not roles):
        return
    name = (subfields.get("a") or subfields.get("i") or [""])[0]
    ids = [text for code in "01j" for text in subfields.get(code, ()) if "orcid" in text.lower()]
    draft.setdefault(field_for_role(roles), []).append(
        person(
            STOP_AFTER_WORD.sub("", plain(name)),
            orcid=ids[0] if ids else "",
            affiliations=subfields.get("u"),
            organisation=tag in ORGANISATIONS,
        )
    )

"""Dublin Core: plain and qualified, and as DSpace writes it in dim, xoai and CSV."""

import re
from functools import lru_cache

from scholars.formats.drafts import Draft, gather, table
from scholars.formats.xml_paths import Element, local_name, text_of
from scholars.records import DOI, clean_orcid

Values = dict[str, list[str]]

FIELDS = table(
    title="title",
    subtitle="title.subtitle",
    abstract="description.abstract abstract",
    authors="contributor.author creator creator.author",
    advisors="contributor.advisor contributor.supervisor contributor.advisor1 description.advisor",
    keywords="subject subject.keyword subject.keywords subject.other",
    subjects="subject.classification subject.lcsh subject.mesh subject.ddc subject.lcc subject.nsi",
    date="date.issued issued date.created created date.copyright dateaccepted date.submitted",
    venue="relation.journal source.journal relation.ispartof ispartof citation.title journal.title"
    " relation.ispartofseries",
    volume="citation.volume source.volume identifier.volume",
    issue="citation.issue source.issue identifier.issue",
    first_page="citation.startpage citation.spage",
    last_page="citation.endpage citation.epage",
    type="type",
    language="language.iso language",
    doi="identifier.doi relation.doi",
    links="identifier.uri identifier identifier.url identifier.other identifier.citation",
    citations="relation.references references",
    status="status description.status",
    visibility="discoverable",
    is_hidden="withdrawn date.withdrawn",
)
# DSpace's and DSpace-CRIS's other entities. Sites name their own kinds of publication freely.
NOT_PAPERS = re.compile(
    r"journal(?:volume|issue)?|series|person|author|researcher|orgunit|organi[sz]ation(?:alunit)?"
    r"|department|institution|(?:research)?group|publisher|project|funding|funder|grant|award"
    r"|equipment|facility|event|conference|course|place"
)
TIMESTAMP = re.compile(r"T\d\d:\d\d")
SCHEMAS = ("dc", "dcterms", "oaire", "local", "dspace")
LANGUAGE_TAG = re.compile(r"none|\*|(?!ur[iln]|doi|iso|ddc|lcc|nsi)[a-z]{2,3}(?:[_-]\w+)?")


def draft_of(values: Values) -> Draft:
    draft = gather(FIELDS, values.get)
    if "abstract" not in draft and (notes := values.get("description")):
        # The first is the abstract, unless it is a mere note beside a longer text.
        longest = max(notes, key=len)
        draft["abstract"] = [next(note for note in notes if len(note) * 3 >= len(longest))]
    if "date" not in draft:
        # DSpace stamps deposits to the second; and nothing is deposited before it is written.
        dates = [date for date in values.get("date", ()) if "embargo" not in date.lower()]
        draft["date"] = sorted(dates, key=lambda date: (bool(TIMESTAMP.search(date)), date[:4]))
    if "venue" not in draft:  # Open Journal Systems writes "Journal; Vol. 4 No. 2; 11-19"
        sources = (source.partition(";") for source in values.get("source", ()))
        draft["venue"] = [journal for journal, _, issue in sources if issue]
    relations = values.get("relation", []) + values.get("relation.isversionof", [])
    related = [link for link in relations if DOI.fullmatch(link.strip())]
    pages = [link for link in relations[:1] if link.startswith("http")]
    draft["links"] = draft.get("links", []) + related[:1] + pages
    draft["type"] = [kind.removeprefix("info:eu-repo/semantics/") for kind in draft.get("type", ())]
    draft["entity"] = [kind for kind in values.get("entity.type", ()) if is_no_paper(kind)]
    return draft


def is_no_paper(entity_type: str) -> bool:
    return bool(NOT_PAPERS.fullmatch(re.sub(r"[ _-]", "", entity_type.lower())))


def draft_keys(keys: list[str]) -> list[str]:
    """What a table with these columns can fill."""
    filled = [field for field, names in FIELDS.items() if not set(names).isdisjoint(keys)]
    return [*filled, "url"] if "identifier.uri" in keys else filled


@lru_cache(4096)
def key_of(field: str) -> str:
    """
    >>> key_of("dc.contributor.author[en_US]"), key_of("ORCID:dc.creator")
    ('contributor.author', 'creator')
    """
    name = field.partition("[")[0].rpartition(":")[2].strip().lower().removesuffix(".none")
    schema, _, rest = name.partition(".")
    return rest if schema in SCHEMAS else name


def read_simple(root: Element) -> Draft:
    values: Values = {}
    for element in root:
        if text := text_of(element):
            values.setdefault(local_name(element.tag).lower(), []).append(text)
    return draft_of(values)


def read_dim(root: Element) -> Draft:
    values: Values = {"withdrawn": [root.get("withdrawn", "")]} if root.get("withdrawn") else {}
    for field in root:
        if text := text_of(field):
            schema = field.get("mdschema", "dc")
            qualifier = field.get("qualifier") or "none"
            key = key_of(f"{schema}.{field.get('element')}.{qualifier}")
            orcid = field.get("orcid_id") or field.get("authority", "")
            values.setdefault(key, []).append(with_orcid(key, text, orcid))
    return draft_of(values)


def read_xoai(root: Element) -> Draft:
    values: Values = {}
    for schema in root:
        if schema.get("name") not in ("bundles", "repository", "license"):
            collect_xoai(schema, schema.get("name", ""), values)
    values["withdrawn"] = values.get("others.withdrawn", [])
    values["discoverable"] = values.get("others.discoverable", [])
    return {"id": values.get("others.identifier", []), **draft_of(values)}


def collect_xoai(element: Element, path: str, values: Values) -> None:
    field, _, last = path.rpartition(".")
    ends_in_language = path.count(".") > 1 and LANGUAGE_TAG.fullmatch(last)
    key = key_of(field if ends_in_language else path)
    for child in element:
        name = child.get("name", "")
        if local_name(child.tag) == "element":
            collect_xoai(child, f"{path}.{name}", values)
        elif text := text_of(child):
            if name == "value":
                values.setdefault(key, []).append(text)
            elif path == "others":
                values.setdefault(f"others.{name}", []).append(text)
            elif name in ("authority", "orcid_id") and key in values:
                values[key][-1] = with_orcid(key, values[key][-1], text)


def with_orcid(key: str, text: str, authority: str) -> str:
    """Other authority keys are dropped: repositories share one between different people."""
    named = authority and key.startswith(("contributor", "creator"))
    orcid = clean_orcid(authority) if named else ""
    return f"{text}::{orcid}" if orcid else text

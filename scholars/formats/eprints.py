"""EPrints XML."""

from scholars.formats.drafts import Draft, gather, table
from scholars.formats.people import PersonFields, field_for_role, person
from scholars.formats.xml_paths import Element, Paths

FIELDS = table(
    id="eprintid",
    title="title/item/name title/item/text title",
    abstract="abstract/item/name abstract/item/text abstract",
    subjects="subjects/item",
    date="date dates/item/date",
    venue="publication book_title event_title series",
    volume="volume",
    issue="number",
    pages="pagerange",
    type="type",
    language="language/item language",
    doi="doi id_number",
    url="official_url",
    citations="referencetext",
    visibility="eprint_status metadata_visibility",
)
FILLER_IDS = {"0", "-", "?", "n/a", "na", "none", "null", "unknown", "unspecified", "external"}
ADVISORS = ("thesis_advisor", "thesis_advisors", "supervisors", "supervisor", "advisors")


def read(root: Element) -> Draft:
    paths = Paths(root, leaves=("documents",))
    draft = gather(FIELDS, paths.texts)
    draft["keywords"] = paths.texts("keywords/item")
    draft["keyword_lists"] = [] if draft["keywords"] else paths.texts("keywords")
    related = map(Paths, paths.elements("related_url/item"))
    dois = [link.text("url") for link in related if link.text("type") == "doi"]
    draft["links"] = [root.get("id", ""), *dois]
    draft["authors"] = [named(item) for item in paths.elements("creators/item")]
    bodies = paths.texts("corp_creators/item/name") or paths.texts("corp_creators/item")
    draft["authors"] += [person(name, organisation=True) for name in bodies]
    advisors = [item for field in ADVISORS for item in paths.elements(f"{field}/item")]
    for item in paths.elements("contributors/item"):
        if field_for_role(Paths(item).texts("type")) == "advisors":
            advisors.append(item)
    draft["advisors"] = [named(item) for item in advisors]
    return draft


def named(item: Element) -> PersonFields:
    paths = Paths(item)
    # By default the id is an e-mail address, which must not be shown.
    local_id = paths.text("id")
    return person(
        "" if paths.elements("name/family") else paths.text("name"),
        given=paths.text("name/given"),
        family=paths.text("name/family"),
        orcid=paths.text("orcid"),
        id=local_id if "@" not in local_id and local_id.lower() not in FILLER_IDS else "",
    )

"""DataCite XML, and OpenAIRE's variant of it."""

from scholars.formats.drafts import Draft, gather, table
from scholars.formats.people import PersonFields, person
from scholars.formats.xml_paths import Element, Paths, text_of
from scholars.records import clean_doi

FIELDS = table(
    id="identifier",
    title="titles/title[] title[] titles/title",
    subtitle="titles/title[subtitle]",
    abstract="descriptions/description[abstract] description descriptions/description[other]",
    keywords="subjects/subject subject",
    year="publicationYear",
    date="dates/date[issued] date[issued]",
    venue="citationTitle relatedItems/relatedItem/titles/title",
    volume="citationVolume",
    issue="citationIssue",
    first_page="citationStartPage",
    last_page="citationEndPage",
    type="resourceType",
    language="language",
    links="identifier alternateIdentifiers/alternateIdentifier",
    is_hidden="dates/date[withdrawn]",
)
KINDS = {
    "title": "titleType",
    "description": "descriptionType",
    "date": "dateType",
    "contributor": "contributorType",
    "relatedIdentifier": "relationType",
    "nameIdentifier": "nameIdentifierScheme",
}
CITED = [f"relatedIdentifiers/relatedIdentifier[{kind}]" for kind in ("references", "cites")]


def read(root: Element) -> Draft:
    paths = Paths(root, KINDS, leaves=("creator", "contributor"))
    draft = gather(FIELDS, paths.texts)
    general = [kind.get("resourceTypeGeneral", "") for kind in paths.elements("resourceType")]
    draft.setdefault("type", general)
    draft["authors"] = [named(one, "creatorName") for one in paths.elements("creators/creator")]
    supervisors = paths.elements("contributors/contributor[supervisor]")
    draft["advisors"] = [named(one, "contributorName") for one in supervisors]
    draft["references"] = [clean_doi(link) for path in CITED for link in paths.texts(path)]
    return draft


def named(element: Element, tag: str) -> PersonFields:
    paths = Paths(element, KINDS)
    names = paths.elements(tag)
    return person(
        text_of(names[0]) if names else "",
        given=paths.text("givenName"),
        family=paths.text("familyName"),
        orcid=paths.text("nameIdentifier[orcid]"),
        affiliations=paths.texts("affiliation"),
        organisation=any(name.get("nameType") == "Organizational" for name in names),
    )

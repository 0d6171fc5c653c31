"""PubMed XML."""

from scholars.formats.drafts import Draft, gather, prefixed, table, without_full_stop
from scholars.formats.people import PersonFields, person
from scholars.formats.references import written
from scholars.formats.references.parts import Parts, identifying
from scholars.formats.xml_paths import Element, Paths, text_of

ARTICLE = "MedlineCitation/Article/"
BOOK = "BookDocument/"
ISSUE = ARTICLE + "Journal/JournalIssue/"
FIELDS = table(
    id=f"MedlineCitation/PMID {BOOK}PMID",
    title=f"{ARTICLE}ArticleTitle {ARTICLE}VernacularTitle {BOOK}ArticleTitle {BOOK}Book/BookTitle",
    keywords=f"MedlineCitation/KeywordList/Keyword {BOOK}KeywordList/Keyword",
    subjects="MedlineCitation/MeshHeadingList/MeshHeading/DescriptorName",
    venue=f"{ARTICLE}Journal/Title {BOOK}Book/BookTitle",
    volume=f"{ISSUE}Volume",
    issue=f"{ISSUE}Issue",
    pages=f"{ARTICLE}Pagination/MedlinePgn",
    type=f"{ARTICLE}PublicationTypeList/PublicationType {BOOK}PublicationType",
    language=f"{ARTICLE}Language {BOOK}Language",
    doi=f"PubmedData/ArticleIdList/ArticleId[doi] {ARTICLE}ELocationID[doi]",
    is_retracted="MedlineCitation/CommentsCorrectionsList/CommentsCorrections[retractionin]",
)
KINDS = {
    "ArticleId": "IdType",
    "ELocationID": "EIdType",
    "CommentsCorrections": "RefType",
    "Identifier": "Source",
    "AuthorList": "Type",
}
LEAVES = ("AuthorList", "Reference", "History", "AbstractText", "ChemicalList", "GrantList")


def read(root: Element) -> Draft:
    paths = Paths(root, KINDS, LEAVES)
    draft = gather(FIELDS, paths.texts)
    part = BOOK if paths.elements("BookDocument") else ARTICLE
    sections = paths.elements(part + "Abstract/AbstractText")
    draft["abstract"] = [" ".join(map(labelled, sections))]
    dates = paths.elements(ISSUE + "PubDate") + paths.elements(BOOK + "Book/PubDate")
    draft["date"] = [" ".join(map(text_of, date)) for date in dates]
    bylines = paths.elements(part + "AuthorList[]") + paths.elements(part + "AuthorList[authors]")
    draft["authors"] = [
        named(author) for byline in bylines for author in byline if author.get("ValidYN") != "N"
    ]
    draft["references"] = [cited(reference) for reference in root.iter("Reference")]
    return completed(draft)


def cited(reference: Element) -> Parts:
    paths = Paths(reference, KINDS)
    parts = written.parts_of(paths.text("Citation"))
    if doi := paths.text("ArticleIdList/ArticleId[doi]"):
        parts["doi"] = doi
    if pmid := paths.text("ArticleIdList/ArticleId[pubmed]"):
        parts |= {"id": pmid, "identifiers": prefixed("pmid", [pmid])}
    return identifying(parts)


def completed(draft: Draft) -> Draft:
    """What PubMed's XML and its MEDLINE text have in common."""
    titles = without_full_stop(draft.get("title", []))
    draft["title"] = [without_brackets(title) for title in titles]
    draft["indexed"] = [True]
    draft["identifiers"] = prefixed("pmid", draft.get("id"))
    draft["url"] = [f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" for pmid in draft.get("id", ())]
    return draft


def without_brackets(title: str) -> str:
    """Square brackets mark a title that PubMed translated."""
    if title.startswith("[") and title.endswith("]") and title.count("[") == 1:
        return title[1:-1]
    return title


def labelled(section: Element) -> str:
    label = section.get("Label", "UNLABELLED")
    return text_of(section) if label == "UNLABELLED" else f"{label}: {text_of(section)}"


def named(author: Element) -> PersonFields:
    paths = Paths(author, KINDS)
    return person(
        paths.text("CollectiveName"),
        given=paths.text("ForeName") or paths.text("Initials"),
        family=paths.text("LastName"),
        orcid=paths.text("Identifier[orcid]"),
        affiliations=paths.texts("AffiliationInfo/Affiliation") or paths.texts("Affiliation"),
        organisation=bool(paths.elements("CollectiveName")),
    )

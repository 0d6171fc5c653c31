"""The meta tags from which Zotero and other reference managers save a paper."""

from django import template
from django.conf import settings

from recommender.personal.citing import kind_of, page_range
from scholars.models import Paper
from scholars.records import DOI
from scholars.records.name_keys import name_parts

register = template.Library()

# By RIS type: Zotero's type, and the tags for the venue. Zotero takes the type from those tags,
# and from DC.type where there is no venue, or no tag of its own as for a book.
KINDS = {
    "JOUR": ("journalArticle", ["journal_title"]),
    "CPAPER": ("conferencePaper", ["conference_title"]),
    "CHAP": ("bookSection", ["book_title", "inbook_title"]),
    "BOOK": ("book", ["publisher"]),
    "THES": ("thesis", ["dissertation_institution"]),
    "RPRT": ("report", ["technical_report_institution"]),
}
ISSUED_BY_THE_UNIVERSITY = ("THES", "RPRT")


@register.filter
def citation_tags(paper: Paper) -> list[tuple[str, str]]:
    kind = kind_of(paper).ris_type
    zotero_type, venue_tags = KINDS[kind]
    is_ours = kind in ISSUED_BY_THE_UNIVERSITY and not paper.outside
    venue = paper.venue or (settings.SITE_NAME if is_ours else "")
    first_page, last_page = page_range(paper)
    tags = [
        ("title", paper.title),
        *(("author", name) for name in authors(paper)),
        ("publication_date", paper.date.replace("-", "/") or str(paper.year or "")),
        *((tag, venue) for tag in venue_tags),
        ("volume", paper.volume),
        ("technical_report_number" if kind == "RPRT" else "issue", paper.issue),
        ("firstpage", first_page),
        ("lastpage", last_page),
        ("doi", paper.doi if DOI.fullmatch(paper.doi) else ""),
        ("public_url", paper.link),
        ("language", paper.language),
        ("keywords", "; ".join(paper.keywords)),
        ("abstract", paper.abstract),
    ]
    return [*((f"citation_{name}", text) for name, text in tags if text), ("DC.type", zotero_type)]


def authors(paper: Paper) -> list[str]:
    """Zotero reads a lone "van Dam, Anna Maria" as two people, unless a semicolon ends it."""
    names = [", ".join(name_parts(author)) for author in paper.authors]
    if len(names) != 1:
        return names
    parts = names[0].split(", ")
    if len(parts) > 1 and " " in parts[0] and " " in parts[1]:
        return [f"{names[0]};"]
    return names

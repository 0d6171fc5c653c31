"""Judge whether two records describe one work. A missing field speaks neither for nor against."""

from enum import StrEnum
from typing import NamedTuple

from scholars.duplicates.agreement import (
    equal,
    same_abstract,
    same_issue,
    same_pages,
    same_venue,
    shared_authors,
)
from scholars.duplicates.cards import Card
from scholars.duplicates.titles import TELLING, UNMISTAKABLE, Nearness, nearness

YEARS_BETWEEN_VERSIONS = 4
MOST_AUTHORS = 0.6


class Finding(StrEnum):
    SURE = "sure"
    DOUBTFUL = "doubtful"
    VERSION = "version"
    DIFFERENT = "different"


class Match(NamedTuple):
    finding: Finding
    agreeing: list[str]
    conflicting: list[str]

    @property
    def strength(self) -> int:
        return len(self.agreeing) - len(self.conflicting)


class Comparison:
    def __init__(self, first: Card, second: Card) -> None:
        self.cards = first, second
        self.title = nearness(first.title, second.title)
        self.title_length = min(len(card.title.letters) for card in self.cards)
        self.years_apart = abs(first.year - second.year) if first.year and second.year else 0
        self.shared_authors = share = shared_authors(first, second)
        self.authors = None if share is None else share >= MOST_AUTHORS
        self.year = equal(first.year, second.year)
        self.venue = same_venue(first, second)
        self.volume = equal(first.volume, second.volume)
        self.issue = same_issue(first, second)
        self.pages = same_pages(first, second)
        self.doi = equal(first.doi, second.doi)
        self.abstract = same_abstract(first, second)
        self.type = equal(first.genre, second.genre)

    def fields_that(self, agree: bool) -> list[str]:
        names = ("authors", "year", "venue", "volume", "pages", "doi", "abstract")
        return [name for name in names if getattr(self, name) is agree]

    @property
    def same_place(self) -> bool:
        """The same pages of the same volume."""
        book = self.volume and (self.year or self.venue)
        book = book or (self.volume is None and self.venue and self.year)
        return bool(self.pages and book) and self.years_apart <= 1

    @property
    def elsewhere(self) -> bool:
        """Printed in two places. One field that differs may be a slip, if others pin the place."""
        if self.doi is not None:
            return not self.doi
        if self.same_place:
            return False
        if self.venue and self.year and (self.pages or (self.volume and self.pages is None)):
            return False
        return False in (self.venue, self.volume, self.pages) or self.years_apart > 1

    @property
    def in_a_series(self) -> bool:
        """Parts, yearly reports, and texts about another: an erratum, a reply."""
        if self.title >= Nearness.MISTYPED:
            return False
        first, second = (card.title for card in self.cards)
        numbered_apart = first.labels - second.labels and second.labels - first.labels
        return bool(numbered_apart) or first.notices != second.notices

    @property
    def contradictory(self) -> bool:
        """No third record that matches both can make these one work."""
        if self.in_a_series or self.type is False or self.elsewhere:
            return True
        unpinned = not (self.same_place or self.doi)
        return unpinned and (self.shared_authors == 0 or self.abstract is False)

    def finding(self) -> Finding:
        first, second = self.cards
        if first.title.is_stock or second.title.is_stock:
            return self.of_stock_titles()
        if self.in_a_series:
            pinned = self.same_place or (self.doi and self.abstract)
            twice = pinned and self.authors and self.title >= Nearness.CLOSE
            return Finding.DOUBTFUL if twice else Finding.DIFFERENT
        if first.is_preprint != second.is_preprint or (first.is_preprint and self.doi is False):
            return self.of_a_preprint()
        if self.same_place or self.doi:
            return self.of_one_place()
        return self.of_two_places() if self.elsewhere else self.of_no_place()

    def of_stock_titles(self) -> Finding:
        against = False in (self.authors, self.doi, self.pages, self.abstract, self.year)
        if self.title < Nearness.SAME or against:
            return Finding.DIFFERENT
        if self.doi:
            return Finding.SURE
        if self.elsewhere or False in (self.issue, self.venue):
            return Finding.DIFFERENT
        if self.authors and self.same_place:
            # In many journals each issue starts on page 1.
            on_page_one = any(card.pages and card.pages[0] == 1 for card in self.cards)
            return Finding.DOUBTFUL if on_page_one and not self.issue else Finding.SURE
        one_issue = self.authors and (self.abstract or (self.venue and self.volume and self.issue))
        return Finding.DOUBTFUL if self.same_place or one_issue else Finding.DIFFERENT

    def of_a_preprint(self) -> Finding:
        if self.shared_authors == 0 or self.years_apart > YEARS_BETWEEN_VERSIONS:
            return Finding.DIFFERENT
        named = self.title >= Nearness.MISTYPED and self.title_length >= TELLING
        if (self.authors and (named or self.abstract)) or (named and (self.abstract or self.doi)):
            return Finding.VERSION
        near = self.authors and self.title >= Nearness.ALIKE and self.abstract is not False
        return Finding.DOUBTFUL if named or near else Finding.DIFFERENT

    def of_one_place(self) -> Finding:
        """Short texts share a page, and chapters their book's DOI, so the title must fit too."""
        if self.title == Nearness.OTHER:
            translated = self.authors and self.pages is not False and self.doi is not False
            whole = self.abstract or (self.same_place and (self.doi or self.venue))
            return Finding.DOUBTFUL if translated and whole else Finding.DIFFERENT
        if self.doi is False or self.type is False:
            return Finding.DOUBTFUL if self.title >= Nearness.MISTYPED else Finding.DIFFERENT
        if self.title >= Nearness.MISTYPED:
            long = self.title_length >= UNMISTAKABLE
            if self.shared_authors == 0:
                return Finding.SURE if long and self.same_place else Finding.DOUBTFUL
            return Finding.DOUBTFUL if self.pages is False and not long else Finding.SURE
        if self.shared_authors == 0 or self.pages is False or self.abstract is False:
            return Finding.DIFFERENT
        if self.title == Nearness.EXTENDED and self.same_place:
            return Finding.SURE
        several_pages = any(card.pages and card.pages[0] < card.pages[1] for card in self.cards)
        pinned = self.abstract or (self.same_place and (several_pages or self.doi))
        return Finding.SURE if self.authors and pinned else Finding.DOUBTFUL

    def of_two_places(self) -> Finding:
        """A talk and its article, a reprint, or a slip: only a person can tell which."""
        if self.authors is False or self.years_apart > YEARS_BETWEEN_VERSIONS:
            return Finding.DIFFERENT
        if self.abstract and self.title >= Nearness.ALIKE:
            return Finding.DOUBTFUL
        recurring = self.venue and self.year is False and self.volume is not True
        named = self.title >= Nearness.MISTYPED and self.title_length >= TELLING
        return Finding.DOUBTFUL if named and self.authors and not recurring else Finding.DIFFERENT

    def of_no_place(self) -> Finding:
        """Nothing says that they were printed apart, nor that they are the same pages."""
        if self.shared_authors == 0:
            copied = self.abstract and self.title >= Nearness.MISTYPED
            return Finding.DOUBTFUL if copied else Finding.DIFFERENT
        if self.title < Nearness.MISTYPED:
            return self.of_other_words()
        long = self.title_length >= UNMISTAKABLE
        if self.abstract is False or (self.issue is False and not long):
            named = long or (self.title_length >= TELLING and self.abstract is not False)
            return Finding.DOUBTFUL if named and self.authors else Finding.DIFFERENT
        if False in (self.authors, self.type, self.pages):
            return Finding.DOUBTFUL
        if self.year is False:  # online first, or next year's report
            once = not self.cards[0].title.may_recur
            pinned = self.authors and (self.volume or (once and long and self.abstract))
            return Finding.SURE if pinned else Finding.DOUBTFUL
        support = len(self.fields_that(True)) + bool(self.abstract)
        needed = 1 if long else 2 if self.title_length >= TELLING else 3
        if support >= needed and (self.authors or self.abstract or (long and self.year)):
            return Finding.SURE
        return Finding.DOUBTFUL if needed < 3 or support == 2 else Finding.DIFFERENT

    def of_other_words(self) -> Finding:
        first, second = (card.title for card in self.cards)
        if self.abstract is False or False in (self.authors, self.year):
            return Finding.DIFFERENT
        if self.abstract and self.title >= Nearness.ALIKE:
            subtitled = self.title == Nearness.EXTENDED and first.labels == second.labels
            sure = subtitled and self.authors and self.type is not False
            return Finding.SURE if sure else Finding.DOUBTFUL
        if self.title == Nearness.CLOSE:
            return Finding.DOUBTFUL
        extended = self.title == Nearness.EXTENDED and self.year and (self.authors or self.venue)
        return (
            Finding.DOUBTFUL if extended or (self.abstract and self.authors) else Finding.DIFFERENT
        )


def match(first: Card, second: Card) -> Match:
    """
    >>> paper = {"title": "Nest survival in salt marshes", "authors": [{"family": "Vash"}]}
    >>> copy = paper | {"title": "NEST SURVIVAL IN SALT-MARSHES. [Chinese]", "year": 2020}
    >>> match(Card(paper | {"year": 2020}), Card(copy)).finding.value
    'sure'
    """
    comparison = Comparison(first, second)
    title = ["title"] * (comparison.title >= Nearness.MISTYPED)
    return Match(
        comparison.finding(),
        title + comparison.fields_that(True),
        ["title"] * (not title) + comparison.fields_that(False),
    )

"""What identity resolution is given, and the groups that it forms."""

from dataclasses import dataclass
from typing import NamedTuple

from scholars.records.spelling import Match, Spelling, match

STAFF_LIST = -1  # stands for the paper, in a mention that is a row of the staff list


class Mention(NamedTuple):
    """One name on one paper."""

    paper: int
    advisor: bool
    spelling: Spelling
    given: str = ""
    family: str = ""
    source: str = ""
    id: str = ""
    other_ids: tuple[tuple[str, str], ...] = ()  # sources and ids, from the work's other records
    orcid: str = ""
    affiliation: str = ""
    organisation: bool = False
    pin: int = 0  # the person to whom staff have fixed it
    known_as: int = 0  # the person whom it was taken for before, where that is to stand
    counts: bool = True  # hidden and outside papers join people, but are no evidence about them


class Setting(NamedTuple):
    """What a paper says about its authors."""

    text: str
    venue: str
    year: int | None


def setting_of(
    title: str, abstract: str, keywords: list[str], venue: str, year: int | None
) -> Setting:
    return Setting(" ".join([title, *keywords[:20], abstract[:500]]), venue, year)


class Resolution(NamedTuple):
    people: list[int]  # for each mention, the row of one mention that stands for its person
    doubts: list[tuple[int, int, float]]  # two such rows, and the chance that they are one


@dataclass(slots=True)
class Group:
    spelling: Spelling  # the fullest
    places: set[tuple[int, bool]]  # its bylines: a paper, and whether among the advisors
    ids: dict[str, str]  # by source
    orcid: str
    pin: int
    organisation: bool

    def excludes(self, other: "Group") -> bool:
        """Whether staff or identifiers say that these are two people."""
        return bool(
            (self.pin and other.pin and self.pin != other.pin)
            or (self.orcid and other.orcid and self.orcid != other.orcid)
            or any(other.ids.get(source, own) != own for source, own in self.ids.items())
            or self.organisation != other.organisation
            or not self.places.isdisjoint(other.places)
        )

    def contradicts(self, other: "Group") -> bool:
        return self.excludes(other) or match(self.spelling, other.spelling) == Match.NONE


class Groups:
    """A partition of mentions. A group is known by one of its mentions, its root."""

    def __init__(self, mentions: list[Mention]) -> None:
        self.parent = list(range(len(mentions)))
        self.by_root = {
            row: Group(
                spelling=mention.spelling,
                places={(mention.paper, mention.advisor)},
                ids={mention.source: mention.id} if mention.id else {},
                orcid=mention.orcid,
                pin=mention.pin,
                organisation=mention.organisation,
            )
            for row, mention in enumerate(mentions)
        }

    def root(self, row: int) -> int:
        while self.parent[row] != row:
            self.parent[row] = self.parent[self.parent[row]]
            row = self.parent[row]
        return row

    def __getitem__(self, row: int) -> Group:
        return self.by_root[self.root(row)]

    def roots(self) -> list[int]:
        return [self.root(row) for row in range(len(self.parent))]

    def join(self, first: int, second: int) -> None:
        keep, drop = self.root(first), self.root(second)
        if keep == drop:
            return
        if len(self.by_root[keep].places) < len(self.by_root[drop].places):
            keep, drop = drop, keep
        kept = self.by_root[keep]
        dropped = self.by_root.pop(drop)
        self.parent[drop] = keep
        if dropped.spelling is not kept.spelling:
            kept.spelling = max(kept.spelling, dropped.spelling, key=lambda s: s.fullness)
        kept.places |= dropped.places
        kept.ids.update(dropped.ids)
        kept.orcid = kept.orcid or dropped.orcid
        kept.pin = kept.pin or dropped.pin

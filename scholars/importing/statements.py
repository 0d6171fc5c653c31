"""What a source says under one id, and how its later word changes that."""

from collections.abc import Set
from dataclasses import dataclass, replace
from enum import StrEnum

from keywords.text.normalising import normalise
from scholars.records.bylines import abbreviates, align
from scholars.records.dates import year_in
from scholars.records.fields import BYLINES, Fields
from scholars.records.sameness import adds_only_a_title, families, is_placeholder

FLAGS = ("outside", "indexed", "harvested", "unconfirmed", "retracted", "withdrawn")


class Withdrawn(StrEnum):
    NO = ""
    BY_FILE = "file"
    BY_HARVEST = "harvest"


@dataclass(slots=True)
class Statement:
    source: str
    id: str
    fields: Fields  # without the blank ones
    outside: bool = False
    indexed: bool = False  # by an index such as OpenAlex, and not by the university
    harvested: bool = False
    unconfirmed: bool = False  # its export cannot say whether it is public
    retracted: bool = False
    withdrawn: str = Withdrawn.NO.value
    pk: int | None = None  # once it is stored

    @property
    def is_tombstone(self) -> bool:
        return bool(self.withdrawn) and is_placeholder(self.fields["title"])

    def only_withdraws(self, stored: "Statement") -> bool:
        """Only its title is another work's, and that may be a placeholder in any language."""
        return bool(self.withdrawn) and adds_only_a_title(stored.fields, self.fields)

    def differences(self, other: "Statement") -> list[str]:
        """As the report names them."""
        names = {n for n in self.fields | other.fields if self.fields.get(n) != other.fields.get(n)}
        names |= {flag for flag in FLAGS if getattr(self, flag) != getattr(other, flag)}
        return sorted({"status" if name in ("retracted", "withdrawn") else name for name in names})


def corrected(old: Statement, new: Statement, *, emptied: Set[str], says_public: bool) -> Statement:
    """The new word, and whatever it is silent on from the old. Silence lifts no withdrawal or
    retraction, as an older export would not know of them."""
    return replace(
        old,
        fields=corrected_fields(old.fields, new.fields, emptied),
        outside=new.outside,
        indexed=old.indexed or new.indexed,
        harvested=old.harvested or new.harvested,
        unconfirmed=old.unconfirmed and new.unconfirmed,
        retracted=new.retracted or (old.retracted and not says_public),
        withdrawn=withdrawal(old, new, says_public),
    )


def withdrawal(old: Statement, new: Statement, says_public: bool) -> str:
    """A harvest that lists a record again lifts what a harvest withdrew. What an admin withdrew by
    a file takes a file, or the next full harvest would bring it back."""
    if new.harvested:
        return old.withdrawn if old.withdrawn == Withdrawn.BY_FILE else new.withdrawn
    return new.withdrawn or (Withdrawn.NO.value if says_public else old.withdrawn)


def corrected_fields(old: Fields, new: Fields, emptied: Set[str]) -> Fields:
    if old == new:
        return old
    result = {name: value for name, value in old.items() if name not in emptied} | new
    is_in_a_new_year = new.get("year") not in (None, old.get("year"), year_in(old.get("date", "")))
    if is_in_a_new_year and "date" not in new:
        result.pop("date", None)
    for role in old.keys() & new.keys() & set(BYLINES):
        result[role] = corrected_byline(old[role], new[role])
    return result


def corrected_byline(old: list[Fields], new: list[Fields]) -> list[Fields]:
    """A shorter byline takes authors away, unless it also cuts names down to initials: then it is
    a citation's short form of the same."""
    result = list(new)
    for old_place, place in align(old, new).items():
        result[place] = fuller(old[old_place], new[place])
    is_a_beginning = families(old)[: len(new)] == families(new)
    if is_a_beginning and any(map(abbreviates, new, old)):
        return result + old[len(new) :]
    return result


def fuller(old: Fields, new: Fields) -> Fields:
    """One author, with the details that the newer record leaves out."""
    old_words, new_words = (normalise(person.get("given", "")).split() for person in (old, new))
    same_initials = all(a[0] == b[0] for a, b in zip(old_words, new_words, strict=False))
    if not same_initials or families([old]) != families([new]):
        return new
    return old | new | ({"given": old["given"]} if abbreviates(new, old) else {})

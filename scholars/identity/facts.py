"""What a person's row says of them, going by their mentions."""

from collections import Counter
from typing import Any, NamedTuple

from keywords.text.normalising import normalise
from scholars.identity.algorithms.mentions import STAFF_LIST, Mention
from scholars.records.name_keys import full_name, name_key


class Facts(NamedTuple):
    """The columns of a Scholar that follow from the records and the staff list."""

    name: str
    folded_name: str
    name_key: str
    orcid: str
    organisation: bool
    ours: bool
    department: str


def name_columns(name: str) -> dict[str, Any]:
    return {"name": name, "folded_name": normalise(name), "name_key": name_key(name)}


def facts_of(mentions: list[Mention], has_staff_list: bool) -> Facts:
    """A row of the staff list comes first among the mentions. Hidden papers tell nothing."""
    first = mentions[0]
    is_listed = first.paper == STAFF_LIST
    public = [mention for mention in mentions if mention.counts] or mentions
    name = full_name(first.given, first.family) if is_listed else usual_name(public)
    return Facts(
        **name_columns(name or "Unnamed"),
        orcid=next((mention.orcid for mention in public if mention.orcid), ""),
        organisation=first.organisation and not is_listed,
        ours=is_listed or not has_staff_list,
        department=first.affiliation if is_listed else "",
    )


def usual_name(mentions: list[Mention]) -> str:
    """A full name before one with initials, then the commonest, then the longest."""
    in_full = [mention for mention in mentions if mention.spelling.readings[0].is_full]
    uses = Counter(full_name(mention.given, mention.family) for mention in in_full or mentions)
    return max(uses, key=lambda name: (uses[name], len(name)))

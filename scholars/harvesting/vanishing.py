"""After a full harvest, find the stored records that their source has dropped without a word.

That a list lacks a record proves little: the list may be cut short, or of other sets than before.
So the server is asked about each. One that is rebuilding its index denies records too, so when
many are missing, none is withdrawn until staff confirm it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, Protocol

from scholars.models import Source, SourceRecord
from scholars.protocols.errors import HarvestError, quoted
from scholars.protocols.spool import RecordSpool
from scholars.records import Deletion

# How many may vanish at once without staff's word: a share of the source, within bounds.
PLAUSIBLE_SHARE = 0.02
ALWAYS_PLAUSIBLE = 10
NEVER_PLAUSIBLE_OVER = 200
NAMESPACE = re.compile(r"(?:[^:]*:){1,2}|\D*")


class Client(Protocol):
    def ask_about(self, ids: list[str]) -> Iterator[tuple[str, bool]]:
        """Whether the server still has each. One of which it will not say is left out."""

    def ids_in_any_set(self) -> set[str]: ...


class Vanished(NamedTuple):
    withdrawn: int = 0
    held_back: int = 0


def live_ids(source: Source) -> set[str]:
    """The ids of the source's stored records, but for those that it has withdrawn."""
    records = SourceRecord.objects.filter(source=source.label, withdrawn="")
    return set(records.values_list("local_id", flat=True))


def withdraw_vanished(
    source: Source, client: Client, spool: RecordSpool, confirmed: int
) -> Vanished:
    """Add deletions to a whole list. Staff have `confirmed` that so many records are gone."""
    # A file may have been imported into the source, with ids that its server never gave.
    namespaces = set(map(namespace_of, spool.listed))
    live = {one for one in live_ids(source) if namespace_of(one) in namespaces}
    gone, held_back = sort_out(source, client, live - spool.listed, len(live), confirmed)
    for record_id in sorted(gone | (live & spool.not_papers)):
        spool.add(Deletion(record_id))
    if held_back:
        spool.remarks.append(
            f"Missing from its list, but not withdrawn: {len(held_back):,}, such as "
            f"{quoted(min(held_back))}. If they are gone for good, confirm it under Sources."
        )
    return Vanished(len(gone), len(held_back))


def sort_out(
    source: Source, client: Client, unlisted: set[str], stored: int, confirmed: int
) -> tuple[set[str], set[str]]:
    """Those of the unlisted records that are gone, and those that staff must decide on."""
    if source.sets and len(unlisted) > NEVER_PLAUSIBLE_OVER:
        # Too many to ask about, as after a change of sets.
        with suppress(HarvestError):
            unlisted = unlisted - client.ids_in_any_set()
    if len(unlisted) > NEVER_PLAUSIBLE_OVER + confirmed:
        return set(), unlisted
    answers = {}
    with suppress(HarvestError):  # the list is whole, so the harvest has not failed
        for record_id, is_there in client.ask_about(sorted(unlisted)):
            answers[record_id] = is_there
    missing = {one for one in unlisted if not answers.get(one)}
    if len(missing) > most_plausible(stored) + confirmed:
        return set(), missing
    gone = missing if confirmed else missing & answers.keys()
    return gone, missing - gone


def most_plausible(stored: int) -> int:
    """
    >>> most_plausible(40), most_plausible(3_000), most_plausible(100_000)
    (10, 60, 200)
    """
    return min(max(int(stored * PLAUSIBLE_SHARE), ALWAYS_PLAUSIBLE), NEVER_PLAUSIBLE_OVER)


def namespace_of(record_id: str) -> str:
    """
    >>> namespace_of("oai:example.edu:123/4"), namespace_of("W17")
    ('oai:example.edu:', 'W')
    """
    start = NAMESPACE.match(record_id)
    return start[0] if start else ""

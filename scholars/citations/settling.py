"""Decide how each cited work is shown: as a recorded paper, as a derived one, or not at all."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from scholars.citations.algorithms.choosing import Candidate, Choice, choose
from scholars.citations.algorithms.traits import KIND_BITS, Kind
from scholars.citations.derived_papers import (
    Description,
    add_papers,
    delete_referents,
    describe_papers,
    kept_among,
)
from scholars.citations.links import is_cited_here
from scholars.citations.outdating import unlink_citers
from scholars.citations.paper_keys import candidates_for
from scholars.citations.referents import traits_of
from scholars.database.bulk import among, update_rows
from scholars.models import Citation, Paper, PaperKey, Referent, ReferentKey
from scholars.works.updating import FOLDED, save_derived_works, update_works
from scholars.works.work import load_derived_works

HiddenBecause = Paper.HiddenBecause
NO_CHOICE = Choice()


class Row(NamedTuple):
    """A derived paper. A referent has several if works that had one each turned out to be one."""

    referent: int
    pk: int
    duplicate_of: int | None
    hidden_because: str
    has_title: bool
    is_decided: bool  # by staff


Rows = Mapping[int, list[Row]]  # by referent, with the one that is to stand for the others first


def settle(
    referents: Collection[int],
    descriptions: Mapping[int, Description] | None = None,
    *,
    are_cited: bool = False,
) -> None:
    """`are_cited` says that one of our visible papers is known to cite each."""
    descriptions = descriptions or {}
    rows = rows_of(referents)
    choices = choose_papers(referents, rows)
    fold_rows(rows, choices)

    leads = {pk: own[0] for pk, own in rows.items() if not choices.get(pk, NO_CHOICE).paper}
    described = {pk: one for pk, one in descriptions.items() if pk not in choices}
    titled = {pk: one for pk, one in described.items() if one.fields}
    add_papers((pk, one.said()) for pk, one in titled.items() if pk not in leads)
    describe_papers(
        {
            leads[pk].pk: one
            for pk, one in described.items()
            if pk in leads and (one.is_news or not leads[pk].has_title)
        }
    )

    unneeded = set() if are_cited else unneeded_among(set(referents) - choices.keys(), rows)
    unshown = unneeded | {pk for pk, choice in choices.items() if choice.ambiguous}
    unshown |= {pk for pk, row in leads.items() if not (row.has_title or pk in titled)}
    show_or_hide(leads, unshown)
    forget(unneeded, rows)


def rows_of(referents: Collection[int]) -> Rows:
    papers = Paper.objects.filter(among("referent", referents)).annotate(
        has_title=~Q(title=""), is_decided=~Q(edits={}, screening="")
    )
    rows = defaultdict(list)
    for row in papers.values_list(*Row._fields):
        rows[row[0]].append(Row._make(row))
    for own in rows.values():
        if len(own) > 1:
            own.sort(key=lambda row: (not row.has_title, bool(row.duplicate_of), row.pk))
    return dict(rows)


def choose_papers(referents: Collection[int], rows: Rows) -> dict[int, Choice]:
    """Stores the choices, and gives those for the referents that are or may be recorded papers."""
    is_shared = Exists(PaperKey.objects.filter(key=OuterRef("key")))
    shared = ReferentKey.objects.filter(among("referent", referents), is_shared)
    keys = defaultdict(set)
    for referent, key in shared.values_list("referent", "key"):
        keys[referent].add(key)
    holders = candidates_for(key for own in keys.values() for key in own)

    chosen = Referent.objects.filter(among("pk", referents))
    unusual = chosen.exclude(paper=None, ambiguous=False).values_list("pk", "paper", "ambiguous")
    before = {pk: Choice(paper, ambiguous) for pk, paper, ambiguous in unusual}
    choices = {}
    for pk, traits in traits_of(keys).items():
        papers = {one.pk for key in keys[pk] for one in holders[key]}
        is_decided = any(row.is_decided for row in rows.get(pk, ()))
        if is_decided and before.get(pk, NO_CHOICE).paper in papers:
            # The decision may have withdrawn that paper, and must not move on to the next.
            choices[pk] = before[pk]
        elif (choice := choose(traits, undisputed(pk, keys[pk], holders), holders)) != NO_CHOICE:
            choices[pk] = choice

    now = {pk: choices.get(pk, NO_CHOICE) for pk in before.keys() | choices.keys()}
    changed = {pk: choice for pk, choice in now.items() if choice != before.get(pk)}
    update_rows(Referent, ["paper_id", "ambiguous"], ((*one, pk) for pk, one in changed.items()))
    start_afresh([pk for pk, choice in changed.items() if not choice.paper])
    chosen.filter(settled=False).update(settled=True)
    return choices


def undisputed(referent: int, keys: set[int], holders: Mapping[int, list[Candidate]]) -> set[int]:
    """Ids come first. If a record has arrived whose id some references gave, and the others lead
    elsewhere, then those references leave this referent for that record."""
    ids = {key for key in keys if key & KIND_BITS == Kind.ID}
    if not ids or len(keys) == 1:
        return keys
    named = {one.pk for key in ids for one in holders[key]}
    if len(named) == 1 and all(named & {one.pk for one in holders[key]} for key in keys):
        return keys
    ReferentKey.objects.filter(among("key", ids), referent=referent).delete()
    unlink_citers([referent])
    return keys - ids


def start_afresh(referents: Collection[int]) -> None:
    """For those that have ceased to be a recorded paper, and so need describing."""
    unlink_citers(referents)
    Referent.objects.filter(among("pk", referents), discovered=False).update(described=None)


def fold_rows(rows: Rows, choices: Mapping[int, Choice]) -> None:
    """What readers and staff did stays on each row, and counts for the work that it leads to."""
    folding, parting, affected = [], [], set()
    for referent, own in rows.items():
        work = choices.get(referent, NO_CHOICE).paper or own[0].pk
        for row in own:
            if row.pk == work and row.hidden_because == HiddenBecause.FOLDED:
                parting.append(row.pk)
            elif work not in (row.pk, row.duplicate_of):
                folding.append((*FOLDED.values(), work, row.pk))
            else:
                continue
            if row.is_decided:
                affected |= {work, row.duplicate_of or work}
    update_rows(Paper, [*FOLDED, "duplicate_of_id"], folding)
    Paper.objects.filter(among("pk", parting)).update(duplicate_of=None)
    update_works([*parting, *affected])


def unneeded_among(referents: set[int], rows: Rows) -> set[int]:
    """Those that none of our visible papers cites, and that are here for no other reason."""
    uncited = Referent.objects.filter(among("pk", referents), ~is_cited_here(), discovered=False)
    unneeded = set(uncited.values_list("pk", flat=True))
    own_rows = [row for pk in unneeded for row in rows.get(pk, ())]
    kept = kept_among([row.pk for row in own_rows])
    return unneeded - {row.referent for row in own_rows if row.pk in kept}


def show_or_hide(leads: Mapping[int, Row], unshown: set[int]) -> None:
    changes = {
        row.pk: pk not in unshown
        for pk, row in leads.items()
        if (pk in unshown) != (row.hidden_because == HiddenBecause.UNCITED)
    }
    works = load_derived_works(changes)
    for work in works:
        work.is_needed = changes[work.paper.pk]
    save_derived_works(works)


def forget(unneeded: set[int], rows: Rows) -> None:
    """One that a withdrawn paper cites stays, so that it has its address if that comes back."""
    undecided = [pk for pk in unneeded if not any(row.is_decided for row in rows.get(pk, ()))]
    is_cited = Exists(Citation.objects.filter(referent=OuterRef("pk")))
    uncited = Referent.objects.filter(among("pk", undecided), ~is_cited)
    if pks := list(uncited.values_list("pk", flat=True)):
        delete_referents(pks)

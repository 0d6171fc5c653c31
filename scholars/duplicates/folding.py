"""Work out from the pairs which records fold, under which lead, and what staff are asked."""

from collections import defaultdict
from collections.abc import Iterable

from keywords.batches import batched
from scholars.bulk import update_rows
from scholars.duplicates.cards import Card
from scholars.duplicates.grouping import Groups
from scholars.duplicates.matching import Comparison, Finding
from scholars.duplicates.stored import cards_of
from scholars.identity.counts import recount_authors_of
from scholars.models import Pair, Paper

Standing, Verdict = Pair.Standing, Pair.Verdict
Ends = tuple[int, int]
STATE = ("status", "screening", "outside", "overridden", "duplicate_of", "copy_retracted")
DETAILS = ("year", "venue", "volume", "pages", "doi", "url")


def decide_pairs(verdicts: dict[int, str]) -> dict[int, str]:
    """Record staff's verdicts, and give those that they replace."""
    pairs = list(Pair.objects.filter(pk__in=verdicts))
    before = {pair.pk: pair.verdict for pair in pairs}
    for pair in pairs:
        pair.verdict = verdicts[pair.pk]
    Pair.objects.bulk_update(pairs, ["verdict"])
    settle(pk for pair in pairs for pk in pair.ends)
    return before


def partners_of(pks: Iterable[int]) -> set[int]:
    rows = (Pair.objects.of(some).values_list("first", "second") for some in batched(pks))
    return {pk for some in rows for ends in some for pk in ends}


def settle(pks: Iterable[int]) -> None:
    """Bring these records, and all that pairs connect them with, into line with those pairs."""
    reached, pairs = connected(set(pks))
    cards = dict(cards_of(reached, *STATE))
    leads_now = {card.fields["duplicate_of"] for card in cards.values()}
    taking_part = {pk for pk, card in cards.items() if takes_part(card, pk in leads_now)}
    live = [pair for pair in pairs if taking_part.issuperset(pair.ends)]
    live.sort(key=lambda pair: (not pair.verdict, -pair.strength, pair.ends))
    groups = grouped(live, cards)
    leads: dict[int, int] = {}
    retracted = set()
    for group in groups.all():
        lead = max(group, key=lambda pk: (*fitness_to_lead(cards[pk]), -pk))
        copies = [pk for pk in group if pk != lead]
        leads |= dict.fromkeys(copies, lead)
        if any(cards[pk].fields["status"] == Paper.Status.RETRACTED for pk in copies):
            retracted.add(lead)
    save_folds(cards, leads, retracted)
    shown = [pair for pair in live if all(is_admitted(cards[leads.get(e, e)]) for e in pair.ends)]
    save_standings(pairs, standings(shown, leads))


def connected(pks: set[int]) -> tuple[set[int], list[Pair]]:
    pairs: dict[int, Pair] = {}
    frontier = set(pks)
    while frontier:
        found = [pair for some in batched(frontier) for pair in Pair.objects.of(some)]
        pairs |= {pair.pk: pair for pair in found}
        frontier = {pk for pair in found for pk in pair.ends} - pks
        pks = pks | frontier
    return pks, list(pairs.values())


def is_admitted(card: Card) -> bool:
    status, screening = card.fields["status"], card.fields["screening"]
    return status != Paper.Status.HIDDEN and screening in Paper.ADMITTED


def takes_part(card: Card, is_a_lead: bool) -> bool:
    """A source that hides its record speaks for that record alone, and a copy takes its place.
    Staff who withdraw a lead mean the work that they see, so its copies stay under it."""
    withdrawn = (
        card.fields["status"] == Paper.Status.HIDDEN and "status" in card.fields["overridden"]
    )
    return is_admitted(card) or (withdrawn and is_a_lead)


def fitness_to_lead(card: Card) -> tuple[int, ...]:
    fields = card.fields
    details = sum(bool(fields[name]) for name in DETAILS)
    people = len(fields["authors"])
    fullness = (people > 0, not card.is_preprint, bool(fields["abstract"]), details, people)
    return (not is_admitted(card), not fields["outside"], *fullness)


def grouped(pairs: list[Pair], cards: dict[int, Card]) -> Groups:
    def conflict(first: int, second: int) -> bool:
        return Comparison(cards[first], cards[second]).contradictory

    apart = [pair.ends for pair in pairs if pair.verdict not in ("", Verdict.SAME)]
    groups = Groups(apart)
    for pair in pairs:
        if pair.verdict == Verdict.SAME:
            groups.join(*pair.ends)
    sure = [pair for pair in pairs if not pair.verdict and pair.finding == Finding.SURE]
    # Where staff take one copy from under a lead, the others stay.
    sure.sort(key=lambda pair: pair.standing != Standing.FOLDED)
    for pair in sure:
        groups.join(*pair.ends, conflict)
    return groups


def standings(pairs: list[Pair], leads: dict[int, int]) -> dict[Ends, str]:
    """One pair speaks for any two works: one that staff decided, else a version, else the best."""
    result: dict[Ends, str] = {
        (min(copy, lead), max(copy, lead)): Standing.FOLDED for copy, lead in leads.items()
    }
    between = defaultdict(list)
    for pair in pairs:
        works = frozenset(leads.get(pk, pk) for pk in pair.ends)
        if len(works) == 2 and (pair.verdict or pair.finding != Finding.DIFFERENT):
            between[works].append(pair)
    for rivals in between.values():
        pair = min(
            rivals, key=lambda p: (p.verdict in ("", Verdict.SAME), p.finding != Finding.VERSION)
        )
        if pair.verdict == Verdict.VERSIONS or (
            not pair.verdict and pair.finding == Finding.VERSION
        ):
            result[pair.ends] = Standing.VERSIONS
        elif not pair.verdict:
            result[pair.ends] = Standing.OPEN
    return result


def save_folds(cards: dict[int, Card], leads: dict[int, int], retracted: set[int]) -> None:
    changed = [
        (leads.get(pk), pk in retracted, pk)
        for pk, card in cards.items()
        if card.fields["duplicate_of"] != leads.get(pk)
        or card.fields["copy_retracted"] != (pk in retracted)
    ]
    update_rows(Paper, ["duplicate_of_id", "copy_retracted"], changed)
    recount_authors_of(pk for *_, pk in changed)


def save_standings(pairs: list[Pair], standings: dict[Ends, str]) -> None:
    new = ((pair, standings.get(pair.ends, Standing.NONE)) for pair in pairs)
    update_rows(
        Pair, ["standing"], ((str(now), pair.pk) for pair, now in new if now != pair.standing)
    )
    # A copy that matches its lead only by way of a third record needs a row to be unfolded by.
    indirect = sorted(standings.keys() - {pair.ends for pair in pairs})
    Pair.objects.bulk_create(
        Pair(first_id=first, second_id=second, finding=Finding.DIFFERENT, standing=Standing.FOLDED)
        for first, second in indirect
    )

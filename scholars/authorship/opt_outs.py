"""An opt-out follows a person's papers and names. In doubt it wins, and staff are asked."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from keywords.runtime.batches import batched
from scholars.models import OptedOutName, Scholar
from scholars.records.fields import Fields
from scholars.records.spelling import Match, Spelling, match, spelling_of


def among(scholar_pks: Iterable[int]) -> set[int]:
    found = (Scholar.objects.filter(pk__in=pks, opted_out=True) for pks in batched(scholar_pks))
    return {pk for some in found for pk in some.values_list("pk", flat=True)}


def in_doubt() -> QuerySet[Scholar]:
    """Those who are kept out because they may be someone who asked for that."""
    return Scholar.objects.filter(opt_out_in_doubt=True, merged_into=None)


def extend(person: int, other: int, *, in_doubt: bool) -> None:
    """Keep the other out as well, if the person is out."""
    if among([person]):
        Scholar.objects.filter(pk=other, opted_out=False).update(
            opted_out=True, opted_out_with=person, opt_out_in_doubt=in_doubt
        )


def take_out(scholar: Scholar) -> None:
    """Should a merge be undone later, the wish may have been either person's."""
    own_wish = {"opted_out": True, "opted_out_with": None, "opt_out_in_doubt": False}
    Scholar.objects.filter(pk=scholar.pk).update(**own_wish)
    for merged in Scholar.objects.filter(merged_into=scholar).values_list("pk", flat=True):
        extend(scholar.pk, merged, in_doubt=True)


def bring_back(pks: set[int]) -> None:
    """With all who were out only on their account."""
    while pks:
        Scholar.objects.filter(pk__in=pks).update(
            opted_out=False, opted_out_with=None, opt_out_in_doubt=False
        )
        OptedOutName.objects.filter(scholar__in=pks).delete()
        pks = set(Scholar.objects.filter(opted_out_with__in=pks).values_list("pk", flat=True))


def withdraw_wish(scholar: Scholar) -> None:
    """One who was out on a mere doubt speaks for no one who was merged into them."""
    whole = Scholar.objects.filter(
        Q(pk=scholar.pk) | Q(merged_into=scholar, merged_into__opt_out_in_doubt=False)
    )
    bring_back(set(whole.values_list("pk", flat=True)))


def remember_names(scholar: int, people: Iterable[Fields]) -> None:
    for given, family in {(person.get("given", ""), person.get("family", "")) for person in people}:
        OptedOutName.objects.get_or_create(scholar_id=scholar, given=given, family=family)


class Namesakes:
    """Finds who, of those who opted out, a new name could be."""

    def __init__(self) -> None:
        people = Scholar.objects.filter(opted_out=True, opt_out_in_doubt=False)
        self.orcids = dict(people.values_list("pk", "orcid"))
        self.by_block: dict[str, set[tuple[int, Spelling]]] = defaultdict(set)
        for pk, name in people.values_list("pk", "name"):
            self.add(pk, spelling_of("", name))
        for pk, given, family in OptedOutName.objects.values_list("scholar", "given", "family"):
            self.add(pk, spelling_of(given, family))

    def add(self, scholar: int, spelling: Spelling) -> None:
        if scholar in self.orcids:
            for block in spelling.blocks:
                self.by_block[block].add((scholar, spelling))

    def of(self, spelling: Spelling, orcid: str) -> set[int]:
        """Where "Pia Orlund" is known, her "P. Orlund" does not make Per Orlund a namesake."""
        found = set()
        for block in spelling.blocks & self.by_block.keys():
            names = self.by_block[block]
            known_in_full = {pk for pk, name in names if name.readings[0].is_full}
            for pk, name in names:
                is_telling = name.readings[0].is_full or pk not in known_in_full
                if is_telling and match(name, spelling) != Match.NONE:
                    found.add(pk)
        return {pk for pk in found if not orcid or self.orcids[pk] in ("", orcid)}

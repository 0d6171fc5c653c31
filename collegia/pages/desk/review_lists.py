"""What the review desk needs to know of one list of things to look at."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict

from collegia.pages.common.forms import hash_of

UNDECIDED = ""


class Action(NamedTuple):
    verdict: str
    label: str
    key: str  # its shortcut. The desk keeps j, k, x, a and u for itself


REOPEN = Action(UNDECIDED, "Take back", "b")


class ReviewList(ABC):
    slug: str
    title: str
    lead: str
    template: str  # shows one `item`, with its evidence
    actions: Sequence[Action]
    awaits_staff = False
    shows_count = False  # on its tab, though nothing in it awaits staff
    state_fields: Sequence[str] = ("verdict",)  # what a decision overwrites

    @abstractmethod
    def rows(self) -> QuerySet[Any]:
        """In the order in which they are shown."""

    def decidable(self) -> QuerySet[Any]:
        """The rows that its actions may still be applied to."""
        return self.rows()

    def states(self, pks: Collection[int]) -> dict[int, str]:
        """A hash of how each row stands, in whatever list it now is. One that is gone has none."""
        model = self.decidable().model
        found = model.objects.filter(pk__in=pks).values_list("pk", *self.state_fields)
        return {pk: hash_of(repr(state)) for pk, *state in found}

    def items(self, rows: list[Any]) -> Sequence[Any]:
        """What the template shows of one page's rows. Each has its row's `pk`."""
        return rows

    def context(self) -> dict[str, Any]:
        return {}

    def verdict(self, action: Action, pk: int, form: QueryDict) -> str | None:
        """What the action means for one row, or None if the form lacks something for it."""
        return action.verdict

    @abstractmethod
    def decide(self, verdicts: dict[int, str]) -> dict[int, str]:
        """Record them, and give the verdicts that they replace: deciding those again undoes it.

        A row that is gone is left out. This runs within `changing_records`.
        """

"""Let a request to OpenAlex go only while the switch is on and the day's allowance lasts."""

from django.conf import settings

from recommender.world.models import OpenAlexSwitch, today
from scholars.protocols.errors import AllowanceSpent


class TurnedOff(Exception):
    pass


class Allowance:
    """It is kept in the database and charged first, so a fetch that is killed has counted all
    that it asked. It stops short of OpenAlex's refusal, which a prepaid balance would lift."""

    def charge(self, credits: int) -> None:
        switch = OpenAlexSwitch.get()
        if not switch.on:
            raise TurnedOff
        if credits > switch.remaining_today:
            raise AllowanceSpent(has_key=bool(settings.OPENALEX_KEY))
        write_balance(switch.spent_today + credits, switch.remaining_today - credits)

    def note_remaining(self, credits: int) -> None:
        switch = OpenAlexSwitch.get()
        if switch.counts_today and credits < switch.remaining:
            write_balance(switch.spent, credits)


def write_balance(spent: int, remaining: int) -> None:
    OpenAlexSwitch.objects.update(
        day=today(), with_key=bool(settings.OPENALEX_KEY), spent=spent, remaining=remaining
    )

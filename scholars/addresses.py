from functools import lru_cache

from django.urls import reverse


def address_of(page: str, pk: int) -> str:
    """A feed has a hundred links, and reversing each would take a tenth of its time."""
    before, _, after = pattern_of(page).rpartition("0")
    return f"{before}{pk}{after}"


@lru_cache
def pattern_of(page: str) -> str:
    return reverse(page, args=[0])

"""The addresses of pages, made quickly."""

from functools import lru_cache

from django.urls import reverse


def address_of(page: str, pk: int | None = None) -> str:
    """A feed has a hundred links, and reversing each would take a tenth of its time."""
    if pk is None:
        return reversed_once(page)
    before, _, after = reversed_once(page, 0).rpartition("0")
    return f"{before}{pk}{after}"


@lru_cache
def reversed_once(page: str, *arguments: int) -> str:
    return reverse(page, args=arguments)

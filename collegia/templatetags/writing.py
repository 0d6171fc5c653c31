"""Parts of sentences, for places where a line break in a template would show as a space."""

from collections.abc import Iterable
from unicodedata import bidirectional

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from scholars.models import Scholar
from scholars.models.urls import address_of

register = template.Library()


@register.filter
def counted(number: int, noun: str) -> str:
    """Such as "1,200 papers". An irregular noun gives both its forms: "person,people"."""
    singular, _, plural = noun.partition(",")
    if number == 1:
        return f"1 {singular}"
    return f"{number:,} {plural or singular + 's'}"


@register.filter
def highlighted(pieces: Iterable[tuple[str, bool]]) -> SafeString:
    """A text that comes in pieces, some of them marked."""
    parts = (marked(text) if is_marked else escape(text) for text, is_marked in pieces)
    return SafeString("".join(parts))


def marked(text: str) -> SafeString:
    return format_html("<mark>{}</mark>", text)


@register.filter
def each_marked(words: Iterable[str]) -> list[SafeString]:
    return [format_html('<mark dir="auto">{}</mark>', word) for word in words]


@register.filter
def each_quoted(names: Iterable[str]) -> list[SafeString]:
    return [format_html("“<bdi>{}</bdi>”", name) for name in names]


def linked_name(name: str, pk: int | None) -> SafeString:
    """It leads to the person's page, if they have one."""
    if not pk:
        return format_html("<bdi>{}</bdi>", name)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address_of("researcher", pk), name)


@register.filter
def person_link(scholar: Scholar) -> SafeString:
    return linked_name(scholar.name, scholar.pk)


@register.filter
def person_links(scholars: Iterable[Scholar]) -> list[SafeString]:
    return [person_link(scholar) for scholar in scholars]


@register.filter
def byline_links(byline: Iterable[tuple[str, int | None]]) -> list[SafeString]:
    return [linked_name(name, pk) for name, pk in byline]


@register.filter
def direction(text: str) -> str:
    """What dir="auto" would find in this text, for an element whose own text is all isolated."""
    strong = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return "ltr" if next(strong, "L") == "L" else "rtl"

from unicodedata import bidirectional

from django import template

register = template.Library()


@register.filter
def direction(text: str) -> str:
    """What dir="auto" would find in this text, for an element whose own text is all isolated."""
    strong = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return "ltr" if next(strong, "L") == "L" else "rtl"

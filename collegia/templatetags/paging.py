"""Links between the pages of a list, and between tabs."""

from django.template import Library, RequestContext

from scholars.models.urls import address_of

register = Library()


@register.simple_tag(takes_context=True)
def page_address(context: RequestContext, name: str, number: int) -> str:
    """This page's address, with the list called `name` turned to another page."""
    query = context.request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}#{name}"


@register.filter
def tab_at(tabs: list[tuple[str, str]], path: str) -> str:
    """The name of the tab that this page is, or lies under. All lie under the first."""
    first, *others = (name for name, _ in tabs)
    if path == address_of(first):
        return first
    return next((name for name in others if path.startswith(address_of(name))), "")

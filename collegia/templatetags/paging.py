from django.template import Library, RequestContext

register = Library()


@register.simple_tag(takes_context=True)
def page_address(context: RequestContext, name: str, number: int) -> str:
    """This page's address, with the list called `name` turned to another page."""
    query = context.request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}#{name}"

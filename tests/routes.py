from django.urls import URLResolver, get_resolver


def routes(resolver=None, prefix=""):
    """Each of the site's routes, with its view."""
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, route)
        else:
            yield route, pattern.callback

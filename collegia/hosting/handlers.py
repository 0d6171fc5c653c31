"""The two shapes of a function that answers requests."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

View = Callable[..., HttpResponseBase]
Handler = Callable[[HttpRequest], HttpResponse]  # what a middleware wraps, and is

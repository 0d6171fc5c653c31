"""Logs: errors as text, or a line of JSON for every request, job and error."""

import logging
import time
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse

from collegia.hosting.handlers import Handler

logger = logging.getLogger("collegia.requests")
FORMATTERS = {
    "text": {},
    "json": {
        "()": "pythonjsonlogger.json.JsonFormatter",
        "fmt": "%(levelname)s %(name)s %(process)d %(message)s",
        "rename_fields": {"levelname": "level", "name": "logger"},
        "timestamp": True,
    },
}


def configuration(format: str) -> dict[str, Any]:
    format = format.lower() or "text"
    if format not in FORMATTERS:
        raise ImproperlyConfigured("COLLEGIA_LOG_FORMAT should be text or json")
    ours = "INFO" if format == "json" else "ERROR"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"chosen": FORMATTERS[format]},
        "filters": {"no_address": {"()": lambda: without_address}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "chosen"}},
        "root": {"handlers": ["stderr"], "level": "ERROR"},
        "loggers": {
            "django": {"level": "ERROR"},
            "django.request": {"filters": ["no_address"]},
            **{
                name: {"level": ours}
                for name in ("collegia", "recommender", "scholars", "keywords")
            },
        },
    }


def route_of(request: HttpRequest) -> str:
    """Such as "/papers/<int:pk>/". An address can hold a secret, or show what someone reads."""
    return f"/{request.resolver_match.route}" if request.resolver_match else ""


def without_address(record: logging.LogRecord) -> bool:
    if request := vars(record).pop("request", None):
        record.msg, record.args = "A request for %s failed", (route_of(request) or "a page",)
    return True


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        facts = {
            "method": request.method,
            "route": route_of(request),
            "status": response.status_code,
            "ms": round(1000 * (time.perf_counter() - started)),
        }
        logger.info("request", extra=facts)
        return response

    return middleware

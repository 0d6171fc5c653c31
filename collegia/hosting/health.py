"""How the installation is, for monitors, and what a visitor sees when it is not well."""

import shutil
import sys

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu import exceptions

from collegia.celery import app
from recommender.published.current import current_build
from scholars.jobs.queue import worker_is_alive

LOW_DISK = 500 * 1024**2


def broker_answers() -> bool:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except exceptions.OperationalError:
        return False
    return True


def disk_has_room() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free > LOW_DISK


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """It fails only if pages would: a proxy should not give up on a site that lacks a worker."""
    try:
        parts = {"database": True, "build": bool(current_build()), "worker": worker_is_alive()}
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "down", "database": False}, status=503)
    parts |= {"broker": broker_answers(), "disk": disk_has_room()}
    return JsonResponse({"status": "ok" if all(parts.values()) else "degraded", **parts})


def server_error(request: HttpRequest) -> HttpResponse:
    """These pages are drawn without the request, which would ask the database who is there."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "10"})
    return HttpResponse(render_to_string("500.html"), status=500)

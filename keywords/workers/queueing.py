"""Send work to the workers."""

import logging
from importlib import import_module

from django.conf import settings

logger = logging.getLogger(__name__)


def send_task(name: str, *arguments: object) -> bool:
    """False if the broker is away. Every sender has a way to catch up on what was not sent."""
    from kombu.exceptions import OperationalError  # most commands have no use for Celery

    try:
        import_module(settings.TASK_APP).app.signature(name, arguments).delay()
    except OperationalError as error:
        logger.error("The broker did not take %s: %s", name, error)
        return False
    return True

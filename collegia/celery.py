"""The Celery app, for the worker, for beat and for pages that queue jobs."""

import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "collegia.settings")

app = Celery("collegia")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Celery sets up logs of its own unless this signal has a receiver."""


@signals.worker_ready.connect
def catch_up_at_once(**_: object) -> None:
    app.signature("recommender.tasks.catch_up").delay()

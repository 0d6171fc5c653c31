"""The Celery app, for the worker, for beat and for pages that queue jobs."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "collegia.settings")

app = Celery("collegia")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()

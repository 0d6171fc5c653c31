"""The application that the web server runs."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "collegia.settings")
# Requests are what runs side by side. Threads inside one would only spin while they wait.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

application = get_wsgi_application()
# Import the pages now, so that the first visitor does not wait for it.
get_resolver().check()
# What is loaded by now stays, so the collector need not go through it again and again.
gc.freeze()
gc.set_threshold(20_000)

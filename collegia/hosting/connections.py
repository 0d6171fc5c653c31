"""Settings for the database and the broker: files in the data folder, or else servers."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "collegia.sqlite3"
SECONDS_TO_CONNECT = 3


def database(url: str, data_folder: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_folder / SQLITE_FILE,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Reads never wait for a write, and writes queue instead of failing.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536",
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        example = "postgresql://user:password@host/name"
        raise ImproperlyConfigured(f"COLLEGIA_DATABASE_URL should look like {example}")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("PostgreSQL needs a driver: pip install 'psycopg[binary]'")
    given = environ.Env.db_url_config(url)
    options = {"connect_timeout": SECONDS_TO_CONNECT, **given.get("OPTIONS", {})}
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **given, "OPTIONS": options}


def broker(url: str, data_folder: Path) -> dict[str, Any]:
    if not url:
        folders = ("data_folder_in", "data_folder_out", "control_folder")
        return {
            "CELERY_BROKER_URL": "filesystem://localhost",
            "CELERY_BROKER_TRANSPORT": "collegia.hosting.broker:Transport",
            "CELERY_BROKER_TRANSPORT_OPTIONS": dict.fromkeys(folders, str(data_folder / "queue")),
        }
    if not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("COLLEGIA_BROKER_URL should look like redis://host:6379/0")
    return {
        "CELERY_BROKER_URL": url,
        # A sender gives up at once: the job's row is what counts, and it is sent again later.
        "CELERY_TASK_PUBLISH_RETRY_POLICY": {"max_retries": 1, "interval_start": 0},
        "CELERY_BROKER_TRANSPORT_OPTIONS": {
            "max_retries": 0,
            "socket_connect_timeout": SECONDS_TO_CONNECT,
            "socket_timeout": 2 * SECONDS_TO_CONNECT,
        },
    }

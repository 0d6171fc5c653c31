"""Locks between processes."""

from django.conf import settings
from filelock import FileLock


def lock(name: str) -> FileLock:
    """A lock shared by all of the installation's processes. It dies with its holder."""
    return FileLock(settings.DATA_DIR / "locks" / name)

"""The folder that holds an installation: database, builds, uploads, queue and secret key."""

import secrets
from pathlib import Path

from filelock import FileLock

from collegia.hosting.connections import SQLITE_FILE


def prepare(folder: Path) -> None:
    # Hidden records and password hashes live here, so other accounts get no access.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in ("builds", "locks", "queue", "uploads", "work"):
        (folder / name).mkdir(mode=0o700, exist_ok=True)
    for name in (SQLITE_FILE, "secret_key"):
        if not (folder / name).exists():
            (folder / name).touch(mode=0o600)


def secret_key(folder: Path) -> str:
    """This installation's key, made on first use."""
    path = folder / "secret_key"
    with FileLock(folder / "locks" / "secret_key"):
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()

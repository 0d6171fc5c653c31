"""Kombu's filesystem transport, made safe for processes that send and receive at once."""

from pathlib import Path
from typing import Any

from filelock import FileLock
from kombu.transport import filesystem


class Channel(filesystem.Channel):
    """Kombu's reader takes no lock, so it can pick up a message that is still empty."""

    def _put(self, queue: str, payload: Any, **options: Any) -> None:
        with self._queue_lock():
            super()._put(queue, payload, **options)

    def _get(self, queue: str) -> Any:
        with self._queue_lock():
            return super()._get(queue)

    def _queue_lock(self) -> FileLock:
        return FileLock(Path(self.data_folder_in) / "lock")


class Transport(filesystem.Transport):
    Channel = Channel

"""Kombu's filesystem transport, made safe for processes that send and receive at once.

Kombu creates a message's file under its final name and then fills it. Its receiver takes no lock,
so it can take the file while it is empty, and the message is lost. No transport option prevents
that. `_put` and `_get` are the methods that each of Kombu's virtual transports implements, and the
only ones that every sending and receiving passes through. A lock around the public `basic_publish`
and `drain_events` would miss restored messages, and block senders while a worker waits.
"""

from pathlib import Path
from typing import Any

from filelock import FileLock
from kombu.transport import filesystem


class Channel(filesystem.Channel):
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

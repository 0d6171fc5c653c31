import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files.base import File


@contextmanager
def on_disk(upload: "File[bytes]") -> Iterator[Path]:
    """A small upload as a file that readers can open. It is deleted afterwards."""
    with tempfile.NamedTemporaryFile(dir=settings.MEDIA_ROOT) as copy:
        copy.writelines(upload.chunks())
        copy.flush()
        yield Path(copy.name)

"""Read a small uploaded file within the request."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.forms import Form

from scholars.formats.errors import UnreadableFile

Result = TypeVar("Result")


def read_upload(form: Form, read: Callable[[Path], Result]) -> Result | None:
    """Read a form's small "file", and keep no copy. On None, the form says what was wrong."""
    if not form.is_valid():
        return None
    with tempfile.NamedTemporaryFile(dir=settings.MEDIA_ROOT) as copy:
        copy.writelines(form.cleaned_data["file"].chunks())
        copy.flush()
        try:
            return read(Path(copy.name))
        except UnreadableFile as error:
            form.add_error("file", f"Cannot read the file: {error}.")
            return None

"""Share text analysis among the workers.

Each chunk is a file on the shared volume, which whoever holds its lock analyses and then removes.
The sender takes chunks too, and ends by doing any that are left. So it waits for no message, and
a lost worker or broker only slows it down.
"""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from filelock import FileLock, Timeout

from keywords.models import StoredAnalysis
from keywords.runtime.progress import Progress
from keywords.text.types import Text
from keywords.workers.queueing import send_task

logger = logging.getLogger(__name__)
TASK = "keywords.analyse_chunk"
STAGE = "Analysing text"


def share_out(chunks: Iterable[dict[str, Text]], progress: Progress) -> None:
    with TemporaryDirectory(dir=settings.DATA_DIR / "work", ignore_cleanup_errors=True) as path:
        folder = Path(path)
        names = []
        is_broker_up = True
        for number, chunk in enumerate(chunks):
            (folder / f"{number}.json").write_text(json.dumps(chunk))
            name = f"{folder.name}/{number}.json"
            names.append(name)
            if is_broker_up:
                is_broker_up = send_task(TASK, name)
        for done, name in enumerate(names):
            progress(STAGE, done, len(names))
            take_chunk(name)
        for name in names:
            take_chunk(name, wait=True)


def take_chunk(name: str, *, wait: bool = False) -> None:
    from keywords.text.analyser import analyse_all  # an idle worker needs no NLTK

    path = settings.DATA_DIR / "work" / name
    if not path.exists():
        return
    with suppress(Timeout, FileNotFoundError), FileLock(f"{path}.lock", blocking=wait):
        chunk = json.loads(path.read_text())
        texts = [Text(title, abstract, tuple(words)) for title, abstract, words in chunk.values()]
        StoredAnalysis.store(chunk, analyse_all(texts))
        path.unlink()
        logger.info("analysed", extra={"texts": len(texts)})

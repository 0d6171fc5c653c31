"""The build that is being served, and whether the records have moved on since."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from django.core.cache import caches

from keywords.digests import digest
from keywords.text.analysis import VERSION
from recommender import storage
from recommender.artefact import FORMAT, Build
from recommender.curation import read_curation
from recommender.methods import METHODS
from recommender.models import Publication
from recommender.tree import Tier, Tree, curated
from scholars.models import Repository

UP_TO_DATE = "The site is up to date."
Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False)
class Site:
    build: Build  # with its topics as staff have left them
    tree: Tree
    as_found: Tier  # the topics before that
    fingerprint: str
    published: datetime
    edition: str  # differs with each build, and each of staff's changes to its topics

    @property
    def topic_ids(self) -> list[int]:
        return self.tree.topics.ids

    @property
    def topic_rows(self) -> dict[int, int]:
        return self.tree.topics.rows

    def remembered(self, question: object, work_out: Callable[[], Answer]) -> Answer:
        """Kept for a while in this process's memory. The answer must follow from the build and
        the question alone, so anything that the database says is added afterwards."""
        key = digest([self.edition, repr(question)])
        return cast(Answer, caches["worked-out"].get_or_set(key, work_out))

    def is_behind(self) -> bool:
        return self.fingerprint != input_fingerprint()


def input_fingerprint() -> str:
    """Changes whenever a build made now would differ from one made before."""
    return f"{recipe()}-{Repository.get().revision}"


def recipe() -> str:
    return digest([FORMAT, VERSION, repr(METHODS)])


def current_site() -> Site | None:
    """None if nothing has been built, or if the build is missing, damaged or of another format."""
    row = Publication.objects.first()
    if row is None:
        return None
    try:
        open_build(row.folder)[1].check()
        return open_site(row, row.folder, row.edits)
    except (OSError, ValueError):
        open_build.cache_clear()
        open_site.cache_clear()
        return None


def needs_build() -> bool:
    """Goes by the files themselves: a build that is already open would outlive them."""
    row = Publication.objects.first()
    if row is None or row.fingerprint != input_fingerprint():
        return True
    try:
        storage.Mapped(arrays_folder(row.folder)).load(Build)
    except (OSError, ValueError):
        return True
    return False


def arrays_folder(folder: Path) -> Path:
    return folder / f"format-{FORMAT}"


@lru_cache(maxsize=1)
def open_site(row: Publication, folder: Path, edits: int) -> Site:
    """Every Publication equals every other, so it is the folder and edits that tell them apart."""
    found, _ = open_build(folder)
    build, tree = curated(found, row.topic_ids, row.field_ids, read_curation())
    as_found = Tier(found, found.shown, row.topic_ids, {})
    return Site(build, tree, as_found, row.fingerprint, row.published, f"{folder.name}-{edits}")


@lru_cache(maxsize=1)
def open_build(folder: Path) -> tuple[Build, storage.Mapped]:
    stored = storage.Mapped(arrays_folder(folder))
    return stored.load(Build), stored

"""The build that is being served, and whether the records have moved on since."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path

from keywords.digests import digest
from keywords.matrices import Array, binary
from keywords.text.analysis import VERSION
from recommender import storage
from recommender.artefact import FORMAT, Build
from recommender.methods import METHODS
from recommender.models import Publication
from scholars.models import Repository


@dataclass(frozen=True)
class Site:
    build: Build
    topic_ids: list[int]
    fingerprint: str
    published: datetime

    @cached_property
    def topic_rows(self) -> dict[int, int]:
        return {topic_id: row for row, topic_id in enumerate(self.topic_ids)}

    @cached_property
    def community_sizes(self) -> Array:
        """Counting our own researchers alone."""
        return self.build.corpus.ours @ binary(self.build.shown.members)

    def is_behind(self) -> bool:
        return self.fingerprint != input_fingerprint()


def input_fingerprint() -> str:
    """Changes whenever a build made now would differ from one made before."""
    return digest([Repository.get().revision, FORMAT, VERSION, repr(METHODS)])


def current_site() -> Site | None:
    """None if nothing has been built, or if the build is missing, damaged or of another format."""
    row = Publication.objects.first()
    if row is None:
        return None
    try:
        return Site(open_build(row.folder), row.topic_ids, row.fingerprint, row.published)
    except (OSError, ValueError):
        return None


def needs_build() -> bool:
    site = current_site()
    return site is None or site.is_behind()


def arrays_folder(folder: Path) -> Path:
    return folder / f"format-{FORMAT}"


@lru_cache(maxsize=1)
def open_build(folder: Path) -> Build:
    return storage.load(Build, arrays_folder(folder))

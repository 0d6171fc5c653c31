"""The build that is being served, and whether the records have moved on since."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

import numpy as np
from django.core.cache import caches
from django.db.models import QuerySet

from keywords.models import BlockedPhrase, Topic
from keywords.numerics.matrices import Array, positions_in
from keywords.runtime.batches import batched
from keywords.runtime.hashing import digest
from keywords.text.phrase_keys import phrase_key
from keywords.text.types import VERSION, Text
from keywords.topics.placing import renumbered
from recommender.artefact import storage
from recommender.artefact.contents import FORMAT, Build
from recommender.artefact.departures import Departed, without
from recommender.artefact.lost_words import without_lost_words
from recommender.artefact.topic_tree import Curation, Tier, Tree, curated
from recommender.corpus.matrices import Rows
from recommender.corpus.methods import METHODS
from recommender.models import PublishedBuild
from scholars.models import Paper, Repository, Scholar

UP_TO_DATE = "The site is up to date."
MAX_REREAD = 500  # papers
Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False)
class OpenBuild:
    build: Build  # less what has left the site, and with its topics as staff have left them
    tree: Tree
    as_found: Tier  # the topics before staff's changes
    as_built: Build  # as it is stored. Nothing in it may be shown
    built_field_ids: list[int]
    fingerprint: str
    published: datetime
    edition: str  # differs with each build, each of staff's changes to topics, and each departure

    @property
    def topic_ids(self) -> list[int]:
        return self.tree.topics.ids

    @property
    def topic_rows(self) -> dict[int, int]:
        return self.tree.topics.rows

    def has_branch(self, pk: int) -> bool:
        """Whether this topic or field is shown."""
        return pk in self.topic_rows or pk in self.tree.field_ids

    def papers_as_built(self, pk: int) -> Array:
        """Whether the build put each paper in this topic or field."""
        topics = self.as_built.shown.topics.of_paper
        if pk in self.as_found.rows:
            return topics == self.as_found.rows[pk]
        return renumbered(topics, self.as_built.fields) == self.built_field_ids.index(pk)

    def cached(self, question: object, work_out: Callable[[], Answer]) -> Answer:
        """Kept for a while in this process's memory. The answer must follow from the build and
        the question alone, so anything that the database says is added afterwards."""
        key = digest([self.edition, repr(question)])
        return cast(Answer, caches["worked-out"].get_or_set(key, work_out))

    def is_behind(self) -> bool:
        return self.fingerprint != input_fingerprint()


def input_fingerprint() -> str:
    """Changes whenever a build made now would differ from one made before."""
    return fingerprint_at(Repository.get().revision)


def fingerprint_at(revision: int) -> str:
    return f"{recipe()}-{revision}"


def recipe() -> str:
    """Changes with the way in which builds are made."""
    return digest([FORMAT, VERSION, repr(METHODS)])


def current_build() -> OpenBuild | None:
    """None if nothing has been built, or if the build is missing, damaged or of another format."""
    row = PublishedBuild.objects.first()
    if row is None:
        return None
    try:
        _, mapped = open_build(row.folder)
        mapped.check()
        return open_published(row, row.folder, row.edits, departed_from(row))
    except (OSError, ValueError):
        open_build.cache_clear()
        open_published.cache_clear()
        return None


def stored_build() -> Build | None:
    """The one being served as it is on disk, for the next build to start from."""
    row = PublishedBuild.objects.first()
    if row is None:
        return None
    try:
        return storage.Mapped(arrays_folder(row.folder)).load(Build)
    except (OSError, ValueError):
        return None


def needs_build() -> bool:
    """Goes by the files themselves: a build that is already open would outlive them."""
    row = PublishedBuild.objects.first()
    if row is None or row.fingerprint != input_fingerprint():
        return True
    return stored_build() is None


def arrays_folder(folder: Path) -> Path:
    return folder / f"format-{FORMAT}"


def departed_from(row: PublishedBuild) -> Departed:
    state = Repository.get()
    if row.fingerprint == fingerprint_at(state.revision):
        return Departed()
    return read_departed(row.folder, state.revision, state.resolved_revision)


@lru_cache(maxsize=1)
def read_departed(folder: Path, *revisions: int) -> Departed:
    """Asked once for each state of the records. An import that only adds gives the same answer
    each time, so the build stays open and keeps all that it has worked out."""
    build, _ = open_build(folder)
    rewritings = read_rewritings(build.corpus.papers)
    rewritten = np.flatnonzero(rewritings != build.corpus.rewritings)
    return Departed(
        papers=missing(build.corpus.papers, Paper.objects.visible()),
        people=missing(build.corpus.people, Scholar.objects.researchers()),
        rewritten=tuple(rewritten.tolist()),
        rewritings=tuple(rewritings[rewritten].tolist()),
    )


def read_rewritings(papers: Rows) -> Array:
    """How often each paper's text has lost words. An index holds the few for which it has."""
    found = Paper.objects.exclude(rewritings=0).values_list("pk", "rewritings")
    pks, counts = np.array(found, np.int64).reshape(-1, 2).T
    rows = positions_in(papers.pks, pks)
    rewritings = np.zeros(len(papers), np.int32)
    rewritings[rows[rows >= 0]] = counts[rows >= 0]
    return rewritings


def read_present_texts(papers: Rows, rows: tuple[int, ...]) -> dict[int, Text]:
    """A visitor is waiting, so of many papers only the titles are read."""
    fields = Text._fields if len(rows) <= MAX_REREAD else ("title",)
    pks = papers.keys(rows)
    texts: dict[int, Text] = {}
    for some in batched(pks):
        found = Paper.objects.filter(pk__in=some).values_list("pk", *fields)
        texts |= {pk: Text(*text) for pk, *text in found}
    return {row: texts.get(pk, Text("")) for row, pk in zip(rows, pks, strict=True)}


def missing(rows: Rows, shown: QuerySet[Paper] | QuerySet[Scholar]) -> tuple[int, ...]:
    pks = shown.filter(pk__lte=int(rows.pks.max(initial=0))).values_list("pk", flat=True)
    is_shown = np.isin(rows.pks, np.fromiter(pks, np.int64))
    return tuple(np.flatnonzero(~is_shown).tolist())


def read_curation() -> Curation:
    topics = list(Topic.objects.curated().only("name", "hidden", "merged_into"))
    blocked = BlockedPhrase.objects.values_list("spelling", flat=True)
    return Curation(
        names={topic.pk: topic.name for topic in topics if topic.name},
        merged_into={topic.pk: topic.merged_into_id for topic in topics if topic.merged_into_id},
        hidden=frozenset(topic.pk for topic in topics if topic.hidden),
        blocked_phrases=tuple(map(phrase_key, blocked)),
    )


@lru_cache(maxsize=1)
def open_published(row: PublishedBuild, folder: Path, edits: int, departed: Departed) -> OpenBuild:
    """Every PublishedBuild equals every other, so the other arguments tell them apart."""
    stored, _ = open_build(folder)
    found = stored
    if departed.rewritten:
        private = storage.Mapped(arrays_folder(folder), private=True).load(Build)
        found = without_lost_words(
            private, read_present_texts(stored.corpus.papers, departed.rewritten)
        )
    found = without(found, departed)
    build, tree = curated(found, row.topic_ids, row.field_ids, read_curation())
    return OpenBuild(
        build=build,
        tree=tree,
        as_found=Tier(found, found.shown, row.topic_ids, {}),
        as_built=stored,
        built_field_ids=row.field_ids,
        fingerprint=row.fingerprint,
        published=row.published,
        edition=digest([folder.name, edits, *vars(departed).values()]),
    )


@lru_cache(maxsize=1)
def open_build(folder: Path) -> tuple[Build, storage.Mapped]:
    stored = storage.Mapped(arrays_folder(folder))
    return stored.load(Build), stored

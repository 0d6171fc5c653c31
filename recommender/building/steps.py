"""Make a build and publish it. The `build` command and the Celery task both come here."""

import json
import shutil
import time
import uuid
from dataclasses import asdict, replace
from importlib.metadata import version

from keywords.numerics.matrices import Array
from keywords.runtime.gc_pause import gc_paused
from keywords.runtime.progress import Progress, silent
from keywords.vectors.features import gather
from keywords.workers.analysis_cache import analyses_of
from recommender.artefact import storage
from recommender.artefact.contents import FORMAT, Build
from recommender.building.affiliations import read_affiliations
from recommender.building.algorithms.pipeline import compute
from recommender.building.algorithms.updating import is_small_change
from recommender.building.loading import read_corpus, read_extent
from recommender.building.mapping import network_map_of
from recommender.building.preparing import check_records
from recommender.building.topic_ids import Continuity
from recommender.corpus.methods import METHODS
from recommender.models import PublishedBuild
from recommender.personal.library import refresh_libraries
from recommender.personal.own_papers import place_own_papers
from recommender.published.curation import curating
from recommender.published.current import (
    UP_TO_DATE,
    arrays_folder,
    current_build,
    input_fingerprint,
    needs_build,
    recipe,
)
from scholars.classification.suggesting import suggest_subjects
from scholars.database.locks import lock
from scholars.identity.resolving import resolve_authors
from scholars.models import Repository

LIBRARIES = ("igraph", "nltk", "numpy", "pystemmer", "rjieba", "scikit-learn", "scipy", "textblob")


class StageTimer:
    """Passes progress on, and notes how long each stage takes."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.starts: dict[str, float] = {}

    def __call__(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.starts.setdefault(stage, time.monotonic())
        self.progress(stage, done, total)

    def seconds(self) -> dict[str, float]:
        ends = [*list(self.starts.values())[1:], time.monotonic()]
        stages = zip(self.starts.items(), ends, strict=True)
        return {stage: round(end - start, 2) for (stage, start), end in stages}


def build_site(progress: Progress = silent, *, force: bool = False) -> str:
    """Build unless nothing has changed, and say what came of it. A forced build is a whole one."""
    with lock("build"), gc_paused():
        if not (force or needs_build()):
            return UP_TO_DATE
        timer = StageTimer(progress)
        with lock("records"):
            if force:
                Repository.invalidate_identities()
            fingerprint = input_fingerprint()
            check_records(timer)
            extent = read_extent()
            before = None if force else build_to_update(extent)
            resolve_authors(timer, newcomers_only=bool(before))
            timer("Reading records")
            corpus, texts = read_corpus()
            affiliations = read_affiliations(corpus)
        analyses = analyses_of(texts, timer, are_all=True)
        del texts
        features = gather(analyses)
        suggest_subjects(corpus.papers.pks, features, corpus.bylines, timer)
        continuity = Continuity(corpus, features)
        build = compute(corpus, features, timer, continuity.to_look_for(), before)
        refresh_libraries()
        timer("Laying out the map")
        network_map = network_map_of(build, affiliations)
        build = replace(build, network_map=network_map, extent=before.extent if before else extent)
        timer("Publishing")
        publish(build, continuity, fingerprint, timer)
        place_own_papers()
    return (
        f"{'Updated' if before else 'Built'}. Papers: {len(corpus.papers):,}. "
        f"Researchers: {len(corpus.people):,}. Topics: {len(build.shown.topics):,}."
    )


def build_to_update(extent: Array) -> Build | None:
    served = current_build()
    if (
        served
        and served.fingerprint.startswith(recipe())
        and is_small_change(served.build.extent, extent)
    ):
        return served.as_built
    return None


def publish(build: Build, continuity: Continuity, fingerprint: str, timer: StageTimer) -> None:
    publication = PublishedBuild(pk=1, folder_name=uuid.uuid4().hex, fingerprint=fingerprint)
    # The outgoing build stays for now: a page may have just read its name.
    serving = set(PublishedBuild.objects.values_list("folder_name", flat=True))
    for folder in publication.folder.parent.iterdir():
        if folder.name not in serving:
            shutil.rmtree(folder, ignore_errors=True)

    manifest = {
        "format": FORMAT,
        "fingerprint": fingerprint,
        "settings": {name: asdict(method) for name, method in METHODS.items()},
        "libraries": {name: version(name) for name in LIBRARIES},
        "rankers": {name: ranker.summary() for name, ranker in vars(build.rankers).items()},
        "seconds": timer.seconds(),
    }
    try:
        publication.folder.mkdir()
        storage.save(build, arrays_folder(publication.folder))
        (publication.folder / "manifest.json").write_text(json.dumps(manifest, indent=2))
    except OSError as error:
        # On a full disk, the database needs the room to note the failure.
        shutil.rmtree(publication.folder, ignore_errors=True)
        raise OSError(f"the build could not be written; is the disk full? ({error})") from error
    topics = build.shown.topics
    with curating():
        publication.topic_ids = continuity.ids_of(topics)
        publication.field_ids = continuity.ids_of(topics.regrouped(build.fields), fields=True)
        if continuity.has_missed_a_decision(publication.topic_ids + publication.field_ids):
            publication.fingerprint = ""  # so that a whole build follows, and looks for it
        publication.save()

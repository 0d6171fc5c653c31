"""Step 4 of a build: store its results, make it the one being served, and update its readers."""

import json
import shutil
import uuid
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from recommender.artefact import storage
from recommender.artefact.contents import FORMAT, Build
from recommender.building.computing import Results
from recommender.building.timing import StageTimer
from recommender.building.topic_anchors import has_missed_a_decision, store_phrase_anchors
from recommender.building.topic_ids import assign_ids
from recommender.corpus.methods import METHODS
from recommender.models import PublishedBuild
from recommender.personal.library import refresh_libraries
from recommender.personal.own_papers import place_own_papers
from recommender.published.arrivals import note_arrivals, unnoted_papers
from recommender.published.curation import curating
from recommender.published.current import arrays_folder
from scholars.classification.suggesting import replace_suggestions

PACKAGES = ("igraph", "nltk", "numpy", "pystemmer", "rjieba", "scikit-learn", "scipy", "textblob")


def publish(results: Results, fingerprint: str, timer: StageTimer) -> None:
    timer("Publishing")
    replace_suggestions(results.suggestions)
    refresh_libraries()
    published = PublishedBuild(pk=1, folder_name=uuid.uuid4().hex, fingerprint=fingerprint)
    remove_old_builds(published.folder.parent)
    write_build(published.folder, results.build, manifest_of(results.build, fingerprint, timer))
    switch_to(published, results)
    place_own_papers()


def remove_old_builds(builds: Path) -> None:
    """The outgoing build stays for now: a page may have just read its name."""
    serving = set(PublishedBuild.objects.values_list("folder_name", flat=True))
    for folder in builds.iterdir():
        if folder.name not in serving:
            shutil.rmtree(folder, ignore_errors=True)


def manifest_of(build: Build, fingerprint: str, timer: StageTimer) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "fingerprint": fingerprint,
        "settings": {name: asdict(method) for name, method in METHODS.items()},
        "libraries": {name: version(name) for name in PACKAGES},
        "rankers": {name: ranker.summary() for name, ranker in vars(build.rankers).items()},
        "seconds": timer.seconds(),
    }


def write_build(folder: Path, build: Build, manifest: dict[str, Any]) -> None:
    try:
        folder.mkdir()
        storage.save(build, arrays_folder(folder))
        (folder / "manifest.json").write_text(json.dumps(manifest, indent=2))
    except OSError as error:
        # On a full disk, the database needs the room to note the failure.
        shutil.rmtree(folder, ignore_errors=True)
        raise OSError(f"the build could not be written; is the disk full? ({error})") from error


def switch_to(published: PublishedBuild, results: Results) -> None:
    """In one transaction, so that pages see either build whole, with its topics' ids."""
    anchors, topics = results.anchors, results.build.shown.topics.only(~results.build.corpus.bare)
    fields = topics.regrouped(results.build.fields)
    unnoted = unnoted_papers(results.build.corpus)
    with curating():
        store_phrase_anchors(anchors)
        published.topic_ids = assign_ids(topics, anchors, fields=False)
        published.field_ids = assign_ids(fields, anchors, fields=True)
        if has_missed_a_decision(anchors, published.topic_ids + published.field_ids):
            published.fingerprint = ""  # so that a whole build follows, and looks for it
        published.save()
        note_arrivals(unnoted, published.published)

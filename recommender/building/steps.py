"""The four steps of a build. The `build` command and the Celery task both come here."""

from keywords.runtime.gc_pause import gc_paused
from keywords.runtime.progress import Progress, silent
from recommender.building.computing import compute_results
from recommender.building.loading import load_inputs, load_records
from recommender.building.preparing import prepare
from recommender.building.publishing import publish
from recommender.building.timing import StageTimer
from recommender.published.current import UP_TO_DATE, needs_build
from scholars.database.locks import lock


def build_site(progress: Progress = silent, *, force: bool = False) -> str:
    """Build unless nothing has changed, and say what came of it. A forced build is a whole one."""
    with lock("build"), gc_paused():
        if not (force or needs_build()):
            return UP_TO_DATE
        timer = StageTimer(progress)

        # Imports and staff's edits wait only until the records have been read.
        with lock("records"):
            plan = prepare(timer, force=force)
            records = load_records(timer)
        inputs = load_inputs(records, timer)
        del records  # their texts are large, and no longer needed
        results = compute_results(inputs, plan, timer)
        publish(results, plan.fingerprint, timer)

    build = results.build
    return (
        f"{'Updated' if plan.to_update else 'Built'}. Papers: {len(build.corpus.papers):,}. "
        f"Researchers: {len(build.corpus.people):,}. Topics: {len(build.shown.topics):,}."
    )

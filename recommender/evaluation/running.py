"""Evaluate the stored repository. The command and the Celery task both come here."""

from typing import Any

from keywords.numerics.matrices import multi_hot
from keywords.runtime.progress import Progress, silent
from keywords.vectors.features import gather
from keywords.workers.analysis_cache import analyses_of
from recommender.building.reading import read_corpus
from recommender.building.steps import build_site
from recommender.evaluation.algorithms.trials import compare_methods, sweep_alpha
from recommender.evaluation.conclusions import conclusions
from recommender.published.current import current_build, input_fingerprint
from scholars.database.locks import lock
from scholars.models import Paper


def evaluate(progress: Progress = silent) -> dict[str, Any]:
    build_site(progress)
    with lock("build"):
        with lock("records"):
            fingerprint = input_fingerprint()
            corpus, texts = read_corpus()
        analyses = list(analyses_of(texts, progress))
    trial = compare_methods(corpus, lambda rows: gather(analyses[row] for row in rows), progress)

    progress("Sweeping α")
    served = current_build()
    assert served
    filed = dict(Paper.objects.values_list("pk", "subjects"))
    pks = served.build.corpus.papers.pks.tolist()
    first_subjects = multi_hot(filed.get(pk, [])[:1] for pk in pks)
    sweep = sweep_alpha(served.build, first_subjects)
    return {
        "trial": trial,
        "conclusions": conclusions(trial),
        "sweep": sweep,
        "fingerprint": fingerprint,
    }

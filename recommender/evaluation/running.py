"""Evaluate the stored repository. The command and the Celery task both come here."""

from typing import Any

from keywords.analyses import analyses_of
from keywords.features import gather
from keywords.matrices import marks
from keywords.progress import Progress, silent
from recommender.building import build_site
from recommender.current import current_site
from recommender.evaluation.trials import compare_methods, sweep_alpha
from recommender.loading import read_corpus
from scholars.locks import lock
from scholars.models import Paper


def evaluate(progress: Progress = silent) -> dict[str, Any]:
    build_site(progress)
    with lock("build"):
        with lock("records"):
            corpus, texts = read_corpus()
        analyses = list(analyses_of(texts, progress))
    trial = compare_methods(corpus, lambda rows: gather(analyses[row] for row in rows), progress)

    progress("Sweeping α")
    site = current_site()
    assert site
    filed = dict(Paper.objects.values_list("pk", "subjects"))
    subjects = marks(filed.get(pk, [])[:1] for pk in site.build.corpus.papers.pks.tolist())
    return {"trial": trial, "sweep": sweep_alpha(site.build, subjects)}

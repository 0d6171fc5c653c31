"""Text analysis by one worker and by two, over Redis: python -m benchmarks.workers FILE"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import imported, server
from tests.services import Postgres, Redis
from tests.waiting import wait_for


def seconds_analysing(workers: int) -> float:
    """That stage of a real build, which is then stopped."""
    from django.core.cache import cache

    from keywords.models import StoredAnalysis
    from keywords.workers.distributed_analysis import STAGE
    from scholars.models import Job

    StoredAnalysis.objects.all().delete()
    Job.objects.all().delete()
    cache.clear()
    analysing = Job.objects.filter(stage=STAGE)
    with server("--only", "worker", "--workers", str(workers)):  # which builds as it starts
        wait_for(analysing.exists, 3600)
        started = time.perf_counter()
        wait_for(lambda: not analysing.exists(), 3600)
        return time.perf_counter() - started


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        postgres = Postgres()
        redis = Redis(folder)
        os.environ.update(COLLEGIA_DATABASE_URL=postgres.url(), COLLEGIA_BROKER_URL=redis.url)
        try:
            with imported(Path(sys.argv[1])):
                one = seconds_analysing(1)
                two = seconds_analysing(2)
        finally:
            redis.stop()
            postgres.remove()
    print(f"One worker: {one:.1f} s. Two: {two:.1f} s, {one / two:.2f} times as fast.")

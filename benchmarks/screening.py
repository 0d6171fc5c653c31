"""Are look-alikes held? python -m benchmarks.screening REPOSITORY STRANGERS [DRAWS]

In each draw, 30 of the strangers are rejected from the repository. Then 2,000 of its newest papers,
which were kept back, are imported with 500 further strangers from the subjects of those 30.
"""

import random
import sys
from pathlib import Path

import numpy as np

from benchmarks.harness import imported, measure, read_records, scratch_file

REJECTED = 30
NEW = 2000
FURTHER = 500


def draw(seed: int, new: list[dict], strangers: list[dict]) -> tuple[float, float]:
    """The shares held, of the further strangers and of the new papers."""
    from keywords.runtime.progress import silent
    from scholars.classification.holding import screen_waiting_records
    from scholars.classification.screening import set_screening
    from scholars.models import Paper

    chance = random.Random(seed)
    strangers = chance.sample(strangers, len(strangers))
    subjects = {record["subjects"][0] for record in strangers[:REJECTED]}
    further = [record for record in strangers[REJECTED:] if record["subjects"][0] in subjects]

    def load(source: str, records: list[dict]) -> None:
        with scratch_file(records) as path:
            measure("import_records", str(path), "--source", source)

    load("rejected", strangers[:REJECTED])
    pks = Paper.objects.filter(source="rejected").values_list("pk", flat=True)
    set_screening(dict.fromkeys(pks, Paper.Screening.REJECTED))
    load("further", further[:FURTHER])
    load("new", chance.sample(new, NEW))
    screen_waiting_records(silent)
    held = Paper.objects.filter(screening=Paper.Screening.HELD)
    shares = (
        held.filter(source="further").count() / FURTHER,
        held.filter(source="new").count() / NEW,
    )
    Paper.objects.filter(source__in=["rejected", "further", "new"]).delete()
    return shares


if __name__ == "__main__":
    papers, others = (read_records(Path(name)) for name in sys.argv[1:3])
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 5
    papers.sort(key=lambda record: record["year"])
    newest = [record for record in papers if record["year"] == papers[-1]["year"]]
    with scratch_file(papers[: -len(newest)]) as older, imported(older):
        draws = [draw(100 + seed, newest, others) for seed in range(count)]
    for label, shares in zip(("strangers", "new papers"), np.array(draws).T, strict=True):
        print(f"Held of {label}: {shares.mean():.1%} ({shares.min():.1%} to {shares.max():.1%})")

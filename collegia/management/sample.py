"""Fill the demo's site from the sample, which is model-written and wholly invented.

university.jsonl   the university's own papers
cited.jsonl        outside works, each with the ids of the papers that cite it
news.jsonl         recent outside works, some of which cite those papers
"""

import json
from collections import defaultdict

from django.conf import settings

from recommender.building.steps import build_site
from scholars.formats import read_file
from scholars.importing.importer import import_file, import_items
from scholars.importing.report import Report
from scholars.models import SourceRecord
from scholars.records import Record, Reference
from scholars.records.references import clean_references

FOLDER = settings.PACKAGE_DIR / "sample"
UNIVERSITY, CITED, NEWS = (FOLDER / f"{name}.jsonl" for name in ("university", "cited", "news"))


def load_sample() -> None:
    """The news comes after a first build, so that the next one brings it as new."""
    if SourceRecord.objects.filter(source=NEWS.stem).exists():
        return
    import_items(university_papers(), Report(UNIVERSITY.name))
    build_site()
    import_file(NEWS, Report(NEWS.name), source=NEWS.stem, outside=True)


def university_papers() -> list[Record]:
    cited: dict[str, list[Reference]] = defaultdict(list)
    for work in map(json.loads, CITED.read_text("utf-8").splitlines()):
        for paper_id in work["cited_by"]:
            cited[paper_id] += clean_references([work])
    papers = [item for item in read_file(UNIVERSITY) if isinstance(item, Record)]
    for paper in papers:
        paper.references += cited[paper.id]
    return papers

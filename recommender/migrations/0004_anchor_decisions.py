"""Give stored topics the papers of the build being served, and tell a reader's own papers from
those that they chose."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from django.db import migrations
from django.db.models.functions import Coalesce


class Format3:
    """Reads a build as it was stored before this migration, whatever later code expects."""

    def __init__(self, folder: Path) -> None:
        self.arrays = folder / "arrays"
        contents = json.loads((folder / "contents.json").read_bytes())
        corpus, topics = contents["index"]["corpus"], contents["communities"]["default"]["topics"]
        self.pks, self.outside = self.read(corpus["papers"]["pks"]), self.read(corpus["outside"])
        self.topic_of_paper = self.read(topics["of_paper"])
        self.field_of_paper = np.append(self.read(contents["fields"]), -1)[self.topic_of_paper]
        self.phrases = {name: self.read(place) for name, place in topics["phrases"].items()}
        self.spellings = {name: self.read(place) for name, place in contents["spellings"].items()}

    def read(self, place: dict[str, Any]) -> Any:
        [length] = place["shape"]
        return np.fromfile(self.arrays, place["type"], length, offset=place["start"]).reshape(
            length
        )

    def label(self, topic: int) -> str:
        own = slice(*self.phrases["indptr"][topic : topic + 2])
        phrase = self.phrases["indices"][own][self.phrases["data"][own].argmax()]
        start, end = self.spellings["starts"][phrase : phrase + 2]
        return self.spellings["utf8"][start:end].tobytes().decode()


def anchor_topics(apps: Any, _: Any) -> None:
    publication = apps.get_model("recommender", "Publication").objects.first()
    if publication is None:
        return
    try:
        build = Format3(settings.DATA_DIR / "builds" / publication.folder_name / "format-3")
        labels = {pk: build.label(row) for row, pk in enumerate(publication.topic_ids)}
    except (OSError, ValueError, KeyError, IndexError):
        return  # the next build goes by their phrases
    for ids, of_paper in (
        (publication.topic_ids, build.topic_of_paper),
        (publication.field_ids, build.field_of_paper),
    ):
        for row, pk in enumerate(ids):
            apps.get_model("keywords", "Topic").objects.filter(pk=pk).update(
                papers=build.pks[(of_paper == row) & ~build.outside].tolist(),
                newest_paper=int(build.pks.max()),
                label=labels.get(pk, ""),
            )


def mark_own_papers(apps: Any, _: Any) -> None:
    interests = apps.get_model("recommender", "Interest").objects.exclude(reader__scholar=None)
    authorships = apps.get_model("scholars", "Authorship").objects
    for interest in interests.select_related("reader__scholar"):
        scholar = interest.reader.scholar
        places = authorships.filter(scholar=scholar.merged_into_id or scholar.pk)
        own = places.filter(paper__outside=False).values(
            lead=Coalesce("paper__duplicate_of", "paper")
        )
        papers = interest.papers.alias(lead=Coalesce("duplicate_of", "pk")).filter(lead__in=own)
        interest.own_papers.add(*papers.values_list("pk", flat=True))


class Migration(migrations.Migration):
    dependencies = [
        ("keywords", "0003_anchors"),
        ("recommender", "0003_own_papers"),
    ]

    operations = [
        migrations.RunPython(anchor_topics, migrations.RunPython.noop),
        migrations.RunPython(mark_own_papers, migrations.RunPython.noop),
    ]

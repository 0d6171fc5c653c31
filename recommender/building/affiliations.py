"""Read the affiliations that bylines give."""

import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast

from recommender.corpus.matrices import Corpus
from recommender.corpus.network_map import UNKNOWN, Affiliations
from scholars.models import Authorship, Paper


def read_affiliations(corpus: Corpus) -> Affiliations:
    papers = (
        Paper.objects.ours()
        .alias(byline=Cast("authors", TextField()))
        .filter(byline__contains='"affiliation"')
    )
    given = {
        (pk, position): (age, name)
        for age, (pk, authors) in enumerate(
            papers.newest_first().values_list("pk", "authors").iterator()
        )
        for position, author in enumerate(authors)
        if (name := author.get("affiliation"))
    }
    newest: dict[int, tuple[int, str, int]] = {}
    signed = Authorship.objects.filter(advisor=False, paper__in=papers)
    for scholar, paper, position in signed.values_list("scholar", "paper", "position").iterator():
        if (paper, position) in given:
            found = (*given[paper, position], paper)
            newest[scholar] = min(found, newest.get(scholar, found))

    numbers: dict[str, int] = {}
    of_person, sources = np.full((2, len(corpus.people)), UNKNOWN, np.int32)
    for scholar, (_, name, paper) in newest.items():
        if (row := corpus.people.find(scholar)) is not None:
            of_person[row] = numbers.setdefault(name, len(numbers))
            sources[row] = np.searchsorted(corpus.papers.pks, paper)
    return Affiliations(list(numbers), of_person, sources)

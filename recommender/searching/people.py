"""People by name. The build finds who has any of the words, so no query reads every name."""

import numpy as np
from django.db.models import QuerySet

from keywords.numerics.matrices import top
from keywords.text.normalising import normalise
from recommender.corpus.matrices import Corpus
from scholars.lookup.people import identified, search_scholars
from scholars.models import Scholar

MAX_WORDS = 6
CANDIDATES = 100


def people_named(corpus: Corpus, text: str) -> QuerySet[Scholar]:
    words = normalise(text).split()
    if not 0 < len(words) <= MAX_WORDS:
        return Scholar.objects.none()
    shared = corpus.names.shared_with(words, len(corpus.people))
    by_output = 1 - 1 / (2 + np.diff(corpus.written.indptr))  # under 1, so it only breaks ties
    pks = corpus.people.keys(top(shared + by_output, CANDIDATES, above=1))
    return search_scholars(text, Scholar.objects.researchers().filter(pk__in=pks))


def everyone_called(corpus: Corpus, text: str) -> list[Scholar]:
    """All whom an id, ORCID or name could mean, initials allowed for."""
    known = list(identified(text))
    if known:
        return known
    return [person for person in people_named(corpus, text) if could_be(text, person.name)]


def people_and_strangers(corpus: Corpus, names: list[str]) -> tuple[list[Scholar], list[str]]:
    """All whom these names could mean, and the names that mean no one here."""
    called = {name: everyone_called(corpus, name) for name in names}
    people = [person for namesakes in called.values() for person in namesakes]
    return people, [name for name, namesakes in called.items() if not namesakes]


def could_be(typed: str, name: str) -> bool:
    """
    >>> [could_be("Orlund, Pia", name) for name in ("P. K. Orlund", "Pia Orlund", "Piam Orlund")]
    [True, True, False]
    """
    typed_words, words = normalise(typed).split(), normalise(name).split()
    if "".join(typed_words) == "".join(words):
        return True
    return all(any(is_same_word(one, other) for other in words) for one in typed_words)


def is_same_word(one: str, other: str) -> bool:
    """Either may be the other's initial."""
    return one == other or one == other[0] or one[0] == other

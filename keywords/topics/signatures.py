"""A topic's heaviest stemmed phrases and their weights, by which a later build knows it again."""

from collections.abc import Sequence

from scipy import sparse

from keywords.numerics.matrices import Sparse, entries, top
from keywords.topics.tree import Topics

Signature = dict[str, float]
PHRASES = 100


def signatures(topics: Topics, phrases: Sequence[str]) -> list[Signature]:
    result = []
    for topic in range(len(topics)):
        own, weights = entries(topics.phrases, topic)
        heaviest = top(weights, PHRASES)
        signature = {}
        for phrase, weight in zip(own[heaviest], weights[heaviest], strict=True):
            signature[phrases[phrase]] = round(float(weight) ** 0.5, 3)
        result.append(signature)
    return result


def as_weights(known: Sequence[Signature], phrases: Sequence[str]) -> Sparse:
    """Signatures by these phrases."""
    wanted = {phrase for signature in known for phrase in signature}
    columns = {phrase: column for column, phrase in enumerate(phrases) if phrase in wanted}
    weights = sparse.dok_array((len(known), len(phrases)), dtype="float32")
    for row, signature in enumerate(known):
        for phrase in signature.keys() & columns.keys():
            weights[row, columns[phrase]] = signature[phrase]
    return weights.tocsr()

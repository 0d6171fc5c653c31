"""A paper's keyphrases, as pages, the API and exports show them."""

from keywords.text.normalising import normalise
from recommender.published.current import OpenBuild
from scholars.models import Paper


def keyphrases_of(served: OpenBuild | None, paper: Paper) -> list[str]:
    """The build's, best first, less any that came from text which has since been removed."""
    row = served.build.corpus.papers.find(paper.pk) if served else None
    if served is None or row is None:
        return []
    text = "\n".join([paper.title, paper.abstract, *paper.keywords])
    found = served.build.keyphrases_of(row)
    if all(phrase in text for phrase in found):
        return found
    letters = letters_of(text)
    return [phrase for phrase in found if letters_of(phrase) in letters]


def letters_of(text: str) -> str:
    """Text analysis tidies a phrase's case, spaces and hyphens."""
    return normalise(text).replace(" ", "")

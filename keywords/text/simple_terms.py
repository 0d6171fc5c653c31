"""Terms from normalised words alone, for texts too many or too short for a full analysis."""

import re

from keywords.text.normalising import normalise

STEM_LENGTH = 6  # letters
NUMBER = re.compile(r"\d\w*")


def identity_terms(text: str) -> list[str]:
    """For telling namesakes apart by their papers. Truncating stems a word in any language.

    >>> identity_terms("Visualising Café Networks")
    ['visual', 'cafe', 'networ']
    """
    return [word[:STEM_LENGTH] for word in normalise(text).split()]


def venue_terms(venue: str) -> list[str]:
    """Without years and ordinals, so that the meetings of one series are alike.

    >>> venue_terms("12th Workshop on Parsing (2019)")
    ['workshop', 'on', 'parsing']
    """
    return normalise(NUMBER.sub("", venue)).split()

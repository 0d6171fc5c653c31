"""The authors at the start of a Scopus reference, where commas part names and title alike.

Each function takes the pieces between the commas, and gives the authors and the pieces left.
"""

import re
from functools import lru_cache

from scholars.records.names import PARTICLES, SUFFIX, is_organisation, split_name
from scholars.records.references import CitedAuthor

Split = tuple[list[CitedAuthor], list[str]]

INITIALS = re.compile(r"(?:-?[^\W\d_]{1,2}[.-]{1,2} ?){1,6}(?:[A-Z]|Jr\.?|I+)?")
SHORT_NAME = re.compile(
    r"([^.,]{2,60}?)(?: Jr\.?)? ((?:-?[^\W\d_]{1,2}[.-]{1,2} ?){1,6})(?:Jr\.?|I+)?"
)
NAME_WORD = re.compile(r"(?:[a-z]{1,3}['’-])?[^\W\d_][^\d:?()]*")
GROUP = re.compile(
    r" (?:Group|Consortium|Collaborat(?:ors|ion)|Investigators|Committee|Organi[sz]ation)$"
)
MAX_WORDS = 4  # in a family name or a given name


@lru_cache(65_536)
def is_initials(piece: str) -> bool:
    return piece[:1].isupper() and (len(piece) == 1 or INITIALS.fullmatch(piece) is not None)


@lru_cache(65_536)
def is_name_part(piece: str) -> bool:
    words = [word for word in piece.split() if word not in PARTICLES]
    return 0 < len(words) <= MAX_WORDS and all(
        NAME_WORD.fullmatch(word) and not word.islower() for word in words
    )


@lru_cache(65_536)
def short_name(piece: str) -> tuple[str, str] | None:
    """
    >>> short_name("van Orlund P.-A."), short_name("Coast. Notes B."), short_name("On vitamin D.")
    (('P.-A.', 'van Orlund'), None, None)
    """
    match = SHORT_NAME.fullmatch(piece)
    if match and match[2][0].isupper() and is_name_part(match[1]):
        return match[2].strip(), match[1]
    return None


def is_filler(piece: str) -> bool:
    return piece.lower() in ("et al.", "et al") or SUFFIX.fullmatch(piece) is not None


def starts_with_short_name(text: str) -> bool:
    return short_name(text.partition(", ")[0]) is not None


def starts_with_name(text: str) -> bool:
    return starts_with_short_name(text) or is_name_part(text.partition(", ")[0])


def is_one_name(text: str) -> bool:
    family, _, given = text.partition(", ")
    if given:
        are_parts = is_name_part(family) and is_name_part(given)
        return are_parts and "," not in given and not short_name(family)
    return is_filler(text) or short_name(text) is not None


def of_names(names: list[str]) -> list[CitedAuthor]:
    found = (short_name(name) or split_name(name) for name in names if not is_filler(name))
    return [{"given": given, "family": family} for given, family in found]


def with_commas(pieces: list[str]) -> Split:
    """As in "Orlund, P.A., Tesk, B., Mud". Old records give family names alone."""
    authors: list[CitedAuthor] = []
    end = 0
    for at, piece in enumerate(pieces):
        if at > end and is_initials(piece.strip()):
            *alone, family = pieces[end:at]
            authors += [{"family": name} for name in alone]
            authors.append({"given": piece.strip(), "family": family.removesuffix(" Jr.")})
            end = at + 1
        elif at == end and is_filler(piece):
            end += 1
        elif piece.count(" ") >= MAX_WORDS or (at > end and not is_name_part(pieces[at - 1])):
            break
    if not authors:
        while end < len(pieces) - 1 and is_family_alone(pieces[end], pieces[end + 1]):
            authors.append({"family": pieces[end]})
            end += 1
    return with_group(authors, pieces[end:])


def with_group(authors: list[CitedAuthor], pieces: list[str]) -> Split:
    """A study group stands last among the authors, or alone."""
    if len(pieces) > 1 and GROUP.search(pieces[0]) and pieces[1][:1].isupper():
        is_a_name = not any(word.islower() and len(word) > 3 for word in pieces[0].split())
        if is_a_name:
            return [*authors, {"family": pieces[0]}], pieces[1:]
    return authors, pieces


def is_family_alone(piece: str, following: str) -> bool:
    words = [word for word in piece.split() if word.lower() not in PARTICLES]
    return len(words) == 1 and is_name_part(piece) and not following.partition(" ")[0].islower()


def before_title(pieces: list[str], *, in_full: bool) -> Split:
    """As in "Orlund P.A., Tesk B., Mud", or with `in_full` as in "Orlund, Pia A., Mud"."""
    if in_full:
        if (
            len(pieces) > 2
            and is_one_name(", ".join(pieces[:2]))
            and not is_organisation(pieces[0])
        ):
            return [{"given": pieces[1], "family": pieces[0]}], pieces[2:]
        return [], pieces
    authors: list[CitedAuthor] = []
    end = 0
    for at, piece in enumerate(pieces):
        if name := short_name(piece):
            authors += [{"family": family} for family in pieces[end:at]]
            authors.append({"given": name[0], "family": name[1]})
            end = at + 1
        elif at == end and is_filler(piece):
            end += 1
        elif at > end or not is_name_part(piece):  # one name with no initials may stand among them
            break
    return with_group(authors, pieces[end:])

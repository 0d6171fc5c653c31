"""The symbols in a title that carry meaning, and would be lost with its punctuation."""

import re
import unicodedata
from typing import NamedTuple

from keywords.text.normalising import normalise

GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma "
    "tau upsilon phi chi psi omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", GREEK_NAMES.split(), strict=True))
GREEK_LETTER = re.compile(f"[{''.join(GREEK)}]")
GREEK_WORD = re.compile(f"{GREEK_LETTER.pattern}{{4}}")
VARIANTS = str.maketrans(
    {"−": "-", "–": "-", "‐": "-", "±": "+/-", "≥": ">", "⩾": ">", "≤": "<", "⩽": "<", "♯": "#"}
)
SIGN = re.compile(
    r"""(?=[-+\#*♭<>])(?:               # looking for these first is much faster
      [+-]/[+-]                         # p53+/-
    | \++                               # HER2+, C++
    | (?<=[\w(])-(?=[\s/),;:]|$)        # HER2-, (-)-menthol; not a hyphen between words
    | (?<=[^\W\d]\s)-\d                 # at -20 degrees
    | (?<=\b[^\W\d])[\#*♭]              # C#, A*; not a footnote's star
    | [<>](?==?\s?\d)                   # aged >65
    )""",
    re.VERBOSE,
)
CONTEXT = 3  # letters before a sign, which say what it belongs to


class Sign(NamedTuple):
    after: str
    symbol: str


def with_greek_spelled_out(words: str) -> str:
    """As many catalogues write it. A title in Greek stays as it is.

    >>> with_greek_spelled_out("pparγ agonists").split()
    ['ppar', 'gamma', 'agonists']
    """
    if words.isascii() or GREEK_WORD.search(words):
        return words
    return GREEK_LETTER.sub(lambda letter: f" {GREEK[letter[0]]} ", words)


def signs_in(title: str) -> set[Sign]:
    """
    >>> signs_in("CD4(+) T-cells") == signs_in("CD4⁺ T cells") == {Sign("cd4", "+")}
    True
    """
    text = title if title.isascii() else unicodedata.normalize("NFKC", title).translate(VARIANTS)
    return {
        Sign(normalise(text[: found.start()]).replace(" ", "")[-CONTEXT:], found[0])
        for found in SIGN.finditer(text)
    }


def signs_are_opposed(first: set[Sign], second: set[Sign]) -> bool:
    """Each has its own sign in one place: "HER2+" and "HER2-", or "C++" and "C#"."""
    places = {sign.after for sign in first - second}
    return any(sign.after in places for sign in second - first)


def a_sign_is_missing(first: set[Sign], second: set[Sign]) -> bool:
    """One has a sign that the other lacks. A lone "-" is more often a stray hyphen."""
    return any(sign.symbol != "-" for sign in first ^ second)

"""Writing systems, and the one form in which their variant letters are compared."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

import regex

LATIN = "Latin"
PERSIAN_LETTERS = {"ك": "ک", "ي": "ی"}  # typed on Arabic keyboards
# One Chinese character is a word, but a Greek letter or two is a symbol.
FOREIGN_WORD = regex.compile(
    r"[\p{Han}\p{Hangul}]|\p{Greek}{3}|[^\P{L}\p{Latin}\p{Greek}\p{Common}][\p{L}\p{M}]"
)


@lru_cache(maxsize=20_000)
def script_of(letter: str, among: tuple[str, ...]) -> str:
    return next((script for script in among if regex.match(rf"\p{{{script}}}", letter)), "")


def main_script(text: str, among: tuple[str, ...]) -> str:
    """Latin only if no word is in another script. Empty if that script is not `among` these."""
    if text.isascii():
        return LATIN
    scripts = Counter(script_of(found[0], among) for found in FOREIGN_WORD.findall(text))
    return max(scripts, key=scripts.__getitem__, default=LATIN)


@cache
def simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert


def simplified(text: str) -> str:
    """
    >>> simplified("機器學習")
    '机器学习'
    """
    return simplifier()(text)

"""LaTeX as text, one macro at a time: a whole-text parse is slow, and loses what follows a %."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

TOKEN = re.compile(
    r"""\\[`'^"~=.] ?(?:\{\\?[A-Za-z]\}|\\[ij]\b ?|[A-Za-z])"""
    r"|\\[cvuHkrdb](?: ?\{\\?[A-Za-z]\}| [A-Za-z])"
    r"|\\[A-Za-z]{1,40} ?|\\.|[{}]|---?|``|''|(?<=[\w.])~"
)
# "$5 and $10" is not mathematics, though "$\sim$10" is.
MATHEMATICS = re.compile(r"(?<!\\)(\$\$?)(?![\s$])((\d)?+[^$]{0,1000})(?<!\\)\1(?(3)(?!\d))")
SCRIPT_MARK = re.compile(r"(?<!\\)[_^]")
SPECIAL = re.compile(r"[\\{}$~`]|--|''")
LETTER_MACROS = {"aa", "AA", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "ss", "i", "j"}
WORD_MACROS = {"TeX", "LaTeX", "BibTeX", "log", "ln", "exp", "sin", "cos", "tan", "min", "max"}
FIXED = {"{": "", "}": "", "~": " ", "\\\\": " ", "\\sqrt": "√", "\\%": "%", "\\-": ""}


def from_latex(text: str) -> str:
    r"""
    >>> from_latex(r"H{\aa}kan's {DNA}: 5\% of $\alpha_2$, M\"{u}ller")
    "Håkan's DNA: 5% of α2, Müller"
    >>> from_latex(r"$5 and $10"), from_latex(r"$\pm$10")
    ('$5 and $10', '±10')
    """
    if not SPECIAL.search(text):
        return text
    if "$" in text:
        text = MATHEMATICS.sub(lambda match: "{" + SCRIPT_MARK.sub("{}", match[2]) + "}", text)
    return TOKEN.sub(lambda match: token_text(match[0]), text)


def holds_latex(text: str) -> bool:
    """Whether text from a format that is not LaTeX plainly has some pasted in."""
    if "\\" not in text:
        return False
    return "{\\" in text or any("\\" in formula for _, formula, _ in MATHEMATICS.findall(text))


@lru_cache(4096)
def token_text(token: str) -> str:
    macro = token.rstrip(" ") if len(token) > 2 else token
    space = token[len(macro) :]
    if macro in FIXED:
        return FIXED[macro] + space
    if macro[1:] in WORD_MACROS:
        return token[1:]
    try:
        text = converter().latex_to_text(macro)
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):
        return ""  # it wanted arguments, which stay behind as text
    if "%" in text or "\n" in text or text in ("<>", "/") or macro == "\\today":
        return ""
    inside_word = macro[1:] in LETTER_MACROS or not macro[1:].isalpha() or not text
    return unicodedata.normalize("NFC", text) + ("" if inside_word else space)


@cache
def converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    return LatexNodes2Text()

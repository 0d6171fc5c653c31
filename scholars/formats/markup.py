"""HTML, JATS and MathML inside a field, as plain text."""

import html
import re
import unicodedata

from scholars.formats.latex import from_latex, holds_latex

BLOCKS = "p|br|div|li|ul|ol|h[1-6]|title|sec|list|list-item|table|tr|td|th|blockquote|hr|abstract"
INLINE = (
    "a|b|i|u|em|strong|sub|sup|inf|span|font|italic|bold|sc|scp|tt|code|pre|small|img|underline"
    "|math|mi|mo|mn|mrow|msub|msup|mtext|formula|inline-formula|tex|tex-math|ext-link|xref"
)
ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*+\s*/?>"""
# Only known or prefixed tags, so that "List<T>" and "a <b and c> d" stay.
BLOCK_TAG = re.compile(rf"</?(?:\w+:)?(?:{BLOCKS}){ATTRIBUTES}", re.I)
INLINE_TAG = re.compile(rf"</?(?:[a-z]\w*:[a-z][\w-]*|{INLINE}){ATTRIBUTES}", re.I)
HEADING = re.compile(r"^\s*<((?:jats:)?title)>\s*(?:abstract|summary)\W?</\1>", re.I)
# Crossref drops the spaces around small capitals.
GLUED_CAPITALS = re.compile(r"(?<=[a-z]{2})<scp>|</scp>(?=[a-z]{2})")
ENTITY = re.compile(r"&#?\w{1,30};")


def plain(text: str) -> str:
    """
    >>> plain("<i>Carex</i> &amp;amp; List<T> at p &lt; 0.05")
    'Carex & List<T> at p < 0.05'
    """
    for _ in range(2):  # repositories often escape twice
        if "&" in text:
            text = ENTITY.sub(lambda match: html.unescape(match[0]), text)
    if "<" in text:
        text = GLUED_CAPITALS.sub(" ", HEADING.sub("", text))
        text = INLINE_TAG.sub("", BLOCK_TAG.sub(" ", text))
    if holds_latex(text):
        text = from_latex(text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)

"""What a source's words mean for whether a record may be shown."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

HIDDEN = re.compile(
    r"withdraw|hidden|private|delet|removed|draft|unreviewed|confidential|suppress|restricted"
    r"|(?:non|not)\W?public\b|for approval|entry in progress"
)
RETRACTED = re.compile(r"retracted|^retraction$")
VISIBLE = re.compile(r"(?:public|show|archive|open|free|visible|true|yes|y|1)\b")
PUBLIC = re.compile(r"(?:public|archive|visible)\b")  # "published" is about the journal
KEYS = ("status", "visibility", "is_hidden", "is_retracted")
NO = {"false", "no", "n", "0", "-"}
TITLE_NOTICE = re.compile(r"\[?(?:(retracted)(?: article| chapter)?|withdrawn) ?[:\]]", re.I)


def plain_word(word: str) -> str:
    """Chinese and Japanese keyboards type Latin letters in a wide form."""
    return unicodedata.normalize("NFKC", word).strip().lower()


def status_of(draft: Mapping[str, Sequence[str]], title: str) -> str:
    """The strictest status that the draft speaks of, or "" if it speaks of none.

    `status` holds free words. `visibility` hides a record unless it is known to mean public, and
    the `is_` flags hold unless they are known to mean no. That a paper is "in press", or not
    retracted, says nothing of whether it may be shown.
    """
    said = {key: list(map(plain_word, draft[key])) for key in KEYS if key in draft}
    notice = TITLE_NOTICE.match(title)
    retracted_type = any("retracted" in kind.lower() for kind in draft.get("type", ()))
    if not (said or notice or retracted_type):
        return ""
    words = said.get("status", ())
    if (
        any(map(HIDDEN.search, words))
        or not all(map(VISIBLE.match, said.get("visibility", ())))
        or not NO.issuperset(said.get("is_hidden", ()))
        or (notice and not notice[1])
    ):
        return "hidden"
    flagged = not NO.issuperset(said.get("is_retracted", ()))
    if notice or retracted_type or flagged or any(map(RETRACTED.search, words)):
        return "retracted"
    if said.get("visibility") or said.get("is_hidden") or any(map(PUBLIC.match, words)):
        return "public"
    return ""

"""What goes wrong in a harvest, in words for its admin."""

from scholars.records import clean_text

MAX_QUOTED_CHARACTERS = 300


class HarvestError(Exception):
    """Why a source cannot be added or harvested, as a sentence for its admin."""


class ToldToWait(HarvestError):
    """The server's limit on requests will not be lifted soon enough to wait for."""


class AllowanceSpent(HarvestError):
    """OpenAlex answers no more questions today."""

    def __init__(self, has_key: bool) -> None:
        advice = "" if has_key else " A free key in COLLEGIA_OPENALEX_KEY gives ten times as much."
        super().__init__(
            f"Today’s allowance at OpenAlex is spent. It is renewed at midnight UTC.{advice}"
        )


def quoted(text: object, secret: str = "") -> str:
    """A server's words, fit for a message: one short line, with no terminal codes and no secret.

    >>> quoted("Bad key:\\x1b\\n abc.", secret="abc")
    '“Bad key: [hidden]”'
    """
    line = clean_text(str(text))
    if secret:
        line = line.replace(secret, "[hidden]")
    return f"“{line[:MAX_QUOTED_CHARACTERS].rstrip('.')}”"

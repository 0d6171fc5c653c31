"""Check a text that is not a record against the repository. Nothing of it is stored."""

import io
from typing import IO, NamedTuple

import numpy as np

from scholars.formats.errors import UnreadableFile
from scholars.formats.lines import read_lines
from scholars.models import Paper, Repository
from scholars.reuse.algorithms.matching import ENOUGH, overlaps_of_text
from scholars.reuse.algorithms.shingles import Shingled, Span, fingerprint, size
from scholars.reuse.index_file import open_index

MAX_TEXT = 250_000  # characters
MAX_BYTES = 4 * MAX_TEXT  # in any encoding
MAX_MATCHES = 20
DOCUMENTS = (b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # the last two are Word's


class CannotCheck(Exception):
    """The message is a sentence for the person who asked."""


class Match(NamedTuple):
    paper: Paper
    share: float  # of the text
    in_text: list[Span]
    in_abstract: list[Span]

    @property
    def percentage(self) -> str:
        return percentage(self.share)


class Outcome(NamedTuple):
    matches: list[Match]  # the largest first
    summary: str


def read_text(stream: IO[bytes]) -> str:
    data = stream.read(MAX_BYTES + 1)
    # Checking a document's markup instead of its text would find nothing, and seem to clear it.
    if data.startswith(DOCUMENTS):
        raise UnreadableFile("it is not plain text; save it as a .txt file in UTF-8")
    if len(data) > MAX_BYTES:
        raise UnreadableFile(f"it is over {MAX_TEXT:,} characters long; check it in parts")
    return "".join(read_lines(io.BytesIO(data)))


def check_text(text: str) -> Outcome:
    if len(text) > MAX_TEXT:
        raise CannotCheck(f"The text is over {MAX_TEXT:,} characters long. Check it in parts.")
    if not text.strip():
        raise CannotCheck("The text is empty.")
    index = open_index()
    if index is None:
        Repository.note_change()  # so that a build starts by itself
        raise CannotCheck("The records have yet to be indexed. Try again after the next build.")
    shingles = fingerprint(text)
    shingled = Shingled(text)
    shared = {int(index.pks[row]): both for row, both in overlaps_of_text(index, shingles)}
    papers = Paper.objects.visible().in_order(list(shared))
    matches = [
        Match(
            paper,
            shingled.share(shared[paper.pk]),
            shingled.passages(shared[paper.pk]),
            Shingled(paper.abstract).passages(shared[paper.pk]),
        )
        for paper in papers[:MAX_MATCHES]
    ]
    if papers:
        share = shingled.share(np.concatenate([shared[paper.pk] for paper in papers]))
        records = "1 record" if len(papers) == 1 else f"{len(papers):,} records"
        summary = f"It shares text with {records}: {percentage(share)} of it in all."
        if len(papers) > MAX_MATCHES:
            summary += f" The {MAX_MATCHES} that share most are shown."
    elif size(shingles) < ENOUGH:
        summary = "The text is too short to tell. Give a few sentences."
    else:
        summary = "It shares no passage with any abstract here."
    return Outcome(sorted(matches, key=lambda match: -match.share), summary)


def percentage(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"

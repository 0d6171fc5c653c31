"""A text with its shared passages marked, cut down to them if it is long."""

from keywords.search.highlighting import Piece, pieces
from scholars.reuse.algorithms.shingles import Span

SHOWN_WHOLE = 2500  # characters
CONTEXT = 150


def excerpt(text: str, passages: list[Span]) -> list[Piece]:
    shown = pieces(text, passages)
    if len(text) <= SHOWN_WHOLE:
        return shown
    return [piece if piece.marked else Piece(without_middle(piece.text)) for piece in shown]


def without_middle(text: str) -> str:
    if len(text) <= 3 * CONTEXT:
        return text
    start = text[:CONTEXT]
    end = text[-CONTEXT:]
    return f"{start.rpartition(' ')[0] or start} […] {end.partition(' ')[2] or end}"
